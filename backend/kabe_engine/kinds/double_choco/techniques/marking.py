"""Turning what a technique has found into marks, with those that go without saying."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Givens, Room
from kabe_engine.kinds.double_choco.techniques.phrases import COLOUR_NAMES, joining
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.phrases import Naming
from kabe_engine.logic.technique import Account, Deduction, Reason

JoinWords = Callable[[int, int], Reason]
"""From all the joins of a deduction, and those that no earlier step of its round has made."""


def join(position: ChocoPosition, cells: int, account: Account) -> Iterator[Deduction]:
    """Put the cells in one room, unless they are already, and wall in any half that this fills."""
    return _join(position, cells, partial(_plainly, position.givens, account))


def join_and_name(position: ChocoPosition, cells: int, words: Callable[[int], Reason]) -> Iterator[Deduction]:
    """As `join`, for words that name the new joins themselves."""
    return _join(position, cells, lambda joins, new_joins: words(new_joins or joins))


def _plainly(givens: Givens, account: Account, joins: int, new_joins: int) -> Reason:
    text, because = account()
    return Reason(
        text if new_joins in (0, joins) else f"{text} That also {joining(givens, new_joins)}.", because
    )


def _join(position: ChocoPosition, cells: int, words: JoinWords) -> Iterator[Deduction]:
    grid, givens = position.grid, position.givens
    cells = position.joins.flood(cells)
    joins = grid.inside(cells) & position.undecided
    if not joins:
        return
    size = givens.number_in(cells)
    full = [colour for colour in COLOURS if size and (cells & givens.colours[colour]).bit_count() == size]
    shut_out = sum(givens.colours[colour] for colour in full) & ~cells
    walls = shut_out and grid.around(cells) & grid.touching(shut_out) & position.undecided
    yield Deduction(walls, joins, Naming(partial(_joined, givens, words, cells, joins, full), walls | joins))


def _joined(givens: Givens, words: JoinWords, cells: int, joins: int, full: list[int], marks: int) -> Reason:
    new_joins = joins & marks
    text, because = words(joins, new_joins)
    shown = givens.grid.ends(new_joins)
    if marks & ~joins:
        shown = cells
        if len(full) == len(COLOURS):
            text += " The room then has all its cells, so walls close it."
        else:
            shade = COLOUR_NAMES[full[0]]
            text += f" The {shade} half is then complete, so it is walled off from other {shade} cells."
    return Reason(text, sorted({*because, *givens.grid.cells(shown)}))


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
