"""Turning what a technique has found into marks, with those that go without saying."""

from collections.abc import Iterator, Sequence
from functools import partial

from kabe_engine.double_choco.techniques.layout import COLOURS, Layout, Room
from kabe_engine.double_choco.techniques.position import ChocoPosition
from kabe_engine.double_choco.techniques.words import COLOUR_NAMES
from kabe_engine.reasoning import Account, Deduction, Reason


def join(position: ChocoPosition, cells: int, account: Account) -> Iterator[Deduction]:
    """Put the cells in one room, unless they are already, and wall in any half that this fills."""
    grid, layout = position.grid, position.layout
    cells = position.joins.flood(cells)
    joins = grid.inside(cells) & position.undecided
    if not joins:
        return
    size = layout.number_in(cells)
    full = [colour for colour in COLOURS if size and (cells & layout.colours[colour]).bit_count() == size]
    shut_out = sum(layout.colours[colour] for colour in full) & ~cells
    walls = shut_out and grid.around(cells) & grid.touching(shut_out) & position.undecided
    yield Deduction(walls, joins, partial(_filling, layout, account, cells, full) if walls else account)


def _filling(layout: Layout, account: Account, cells: int, full: list[int]) -> Reason:
    text, because = account()
    if len(full) == len(COLOURS):
        sequel = "The room then has all its cells, so walls close it."
    else:
        sequel = f"The {COLOUR_NAMES[full[0]]} half is then full, so walls keep the rest of that colour out."
    return Reason(f"{text} {sequel}", sorted({*because, *layout.grid.cells(cells)}))


def agreed_marks(position: ChocoPosition, rooms: Sequence[Room]) -> tuple[int, int]:
    """The undecided (walls, joins) that all the rooms would draw. No rooms agree on nothing."""
    walls = joins = position.undecided if rooms else 0
    for room in rooms:
        walls &= room.around
        joins &= room.inside
    return walls, joins


def covered(rooms: Sequence[Room]) -> int:
    """The cells in any of the rooms."""
    cells = 0
    for room in rooms:
        cells |= room.cells
    return cells
