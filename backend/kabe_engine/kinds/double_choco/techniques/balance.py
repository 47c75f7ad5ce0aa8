"""Tier 3: every room has as many white cells as gray ones, and so has every area."""

from collections.abc import Iterator
from functools import partial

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
    paths = Paths(position.grid, position.open)
    gaps = []
    for area in paths.components(position.unfinished):
        root = area & -area
        for part in (*paths.components(area ^ root), *[part for _, part in paths.cut_cells(root, area)]):
            gap = position.grid.around(part) & position.open
            if gap.bit_count() == 1 and gap & position.undecided:
                gaps.append((min(part, area ^ part, key=int.bit_count), gap))
    for part, gap in sorted(gaps, key=lambda found: found[0].bit_count()):
        marks = (gap, 0) if position.givens.is_balanced(part) else (0, gap)
        yield Deduction(*marks, partial(_colour_balance, position.givens, part, gap))


def _colour_balance(givens: Givens, area: int, gap: int) -> Reason:
    message = Message(
        "double-choco.reason.colour-balance",
        area=phrases.place(givens, area),
        amounts=phrases.amounts(givens, area),
        gap=phrases.edge(givens, gap, area),
        is_balanced=givens.is_balanced(area),
    )
    return phrases.reason(givens, message, area)
