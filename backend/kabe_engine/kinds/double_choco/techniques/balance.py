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
    for gap in single_bits(_gaps(position)):
        paths, ends = grid.paths(position.open ^ gap), grid.ends(gap)
        part = paths.flood(ends & -ends)
        gaps.append((min(part, paths.flood(ends & ~part), key=int.bit_count), gap))
    for part, gap in sorted(gaps, key=lambda found: found[0].bit_count()):
        marks = (gap, 0) if position.givens.is_balanced(part) else (0, gap)
        yield Deduction(*marks, partial(_colour_balance, position.givens, part, gap))


def _gaps(position: ChocoPosition) -> int:
    """Return the undecided edges that have no way round. Walls or the frame connect the two ends of each."""
    grid, gaps = position.grid, 0
    # Here an edge has the bit of the corner at its upper or left end.
    stride, undecided = grid.stride, position.undecided
    upright, level = (position.filled & grid.all) << 1, position.filled >> grid.shift << stride
    open_upright, open_level = (undecided & grid.all) << 1, undecided >> grid.shift << stride
    walls = Paths(stride, level, upright)
    corners = level | level << 1 | upright | upright << stride
    frame = walls.flood(grid.frame_corners)
    for connected in (frame, *walls.components(corners & ~frame)):
        gaps |= (open_upright & connected & connected >> stride) >> 1
        gaps |= (open_level & connected & connected >> 1) >> stride << grid.shift
    return gaps


def _colour_balance(givens: Givens, area: int, gap: int) -> Reason:
    message = Message(
        "double-choco.reason.colour-balance",
        area=phrases.place(givens, area),
        amounts=phrases.amounts(givens, area),
        gap=phrases.edge(givens, gap, area),
        is_balanced=givens.is_balanced(area),
    )
    return phrases.reason(givens, message, area)
