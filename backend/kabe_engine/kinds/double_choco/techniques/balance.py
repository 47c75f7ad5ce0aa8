"""Tier 3: every room has as many white cells as gray ones, and so has every area."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.edges import Paths
from kabe_engine.kinds.double_choco.techniques.givens import Givens
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message


#   w  g  g  w   ->   w  g | g  w     One edge is the only gap between two parts of an area.
#
# Each half is connected, so a room that crosses the gap has cells of just one colour in one of the
# parts. The rest of that part is whole rooms, which balance. So the gap is a wall if the parts are
# balanced, and a join if they are not.
def colour_balance(position: ChocoPosition) -> Iterator[Deduction]:
    grid, gaps = position.grid, []
    for gap in single_bits(position.undecided & ~_edges_in_open_squares(position)):
        paths, ends = Paths(grid, position.open ^ gap), grid.ends(gap)
        part = paths.flood(ends & -ends)
        if beyond := ends & ~part:
            gaps.append((min(part, paths.flood(beyond), key=int.bit_count), gap))
    for part, gap in sorted(gaps, key=lambda found: found[0].bit_count()):
        marks = (gap, 0) if position.givens.is_balanced(part) else (0, gap)
        yield Deduction(*marks, partial(_colour_balance, position.givens, part, gap))


def _edges_in_open_squares(position: ChocoPosition) -> int:
    """Return the edges inside 2x2 squares that have no wall. There is a way round each, so none is a gap."""
    grid = position.grid
    right, down = position.open & grid.all, position.open >> grid.shift
    squares = right & right >> grid.stride & down & down >> 1
    return squares | squares << grid.stride | (squares | squares << 1) << grid.shift


def _colour_balance(givens: Givens, area: int, gap: int) -> Reason:
    message = Message(
        "double-choco.reason.colour-balance",
        area=phrases.place(givens, area),
        amounts=phrases.amounts(givens, area),
        gap=phrases.edge(givens, gap, area),
        is_balanced=givens.is_balanced(area),
    )
    return phrases.reason(givens, message, area)
