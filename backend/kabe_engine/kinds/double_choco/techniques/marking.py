"""Turning what a technique has found into marks, together with the marks that go without saying."""

from collections.abc import Callable, Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Givens
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.phrases import followed_by
from kabe_engine.logic.reason import LazyReason, Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message

ExplainJoins = Callable[[int, int], Reason]
"""This is given all the joins of a deduction, and those that no earlier step of its round has made."""


def join(position: ChocoPosition, cells: int, explain: LazyReason) -> Iterator[Deduction]:
    """Put the cells in one room, unless they are already, and wall in any half that this fills."""
    return _join(position, cells, partial(_with_new_joins, position.givens, explain))


def join_and_name(
    position: ChocoPosition, cells: int, explain: Callable[[int], Reason]
) -> Iterator[Deduction]:
    """Do as `join` does, for a reason that is told of the new joins, and is followed by their names."""
    return _join(position, cells, partial(_naming_joins, position.givens, explain))


def _naming_joins(givens: Givens, explain: Callable[[int], Reason], joins: int, new_joins: int) -> Reason:
    """An earlier step of the round may have made every join, and left only the walls."""
    reason = explain(new_joins or joins)
    if not new_joins:
        return reason
    return Reason(followed_by(reason.message, _joins_sentence(givens, new_joins)), reason.because)


def _joins_sentence(givens: Givens, joins: int, also: bool = False) -> Message:
    """Say which joins a step makes, as in "That joins row 2, column 5 to row 2, column 6."."""
    if joins.bit_count() > 1:
        return Message("double-choco.reason.marked-joins", also=also, joins=joins.bit_count())
    first, second = (phrases.place(givens, end) for end in single_bits(givens.grid.ends(joins)))
    return Message("double-choco.reason.one-join", also=also, first=first, second=second)


def _join(position: ChocoPosition, cells: int, explain: ExplainJoins) -> Iterator[Deduction]:
    grid, givens = position.grid, position.givens
    cells = position.joins.flood(cells)
    joins = grid.inside(cells) & position.undecided
    if not joins:
        return
    size = givens.number_in(cells)
    full = [colour for colour in COLOURS if size and (cells & givens.colours[colour]).bit_count() == size]
    shut_out = sum(givens.colours[colour] for colour in full) & ~cells
    walls = shut_out and grid.around(cells) & grid.touching(shut_out) & position.undecided
    yield Deduction(
        walls, joins, ReasonForMarks(partial(_with_walls, givens, explain, cells, joins, full), walls | joins)
    )


def _with_new_joins(givens: Givens, explain: LazyReason, joins: int, new_joins: int) -> Reason:
    """Give the reason, and say which joins are new if an earlier step has made the others."""
    reason = explain()
    if new_joins in (0, joins):
        return reason
    return Reason(followed_by(reason.message, _joins_sentence(givens, new_joins, also=True)), reason.because)


def _with_walls(
    givens: Givens, explain: ExplainJoins, cells: int, joins: int, full: list[int], marks: int
) -> Reason:
    """Give the reason for the joins, and then for the walls round the halves that they fill."""
    new_joins = joins & marks
    message, because = explain(joins, new_joins)
    shown = givens.grid.ends(new_joins)
    if marks & ~joins:
        shown = cells
        if len(full) == len(COLOURS):
            walled = Message("double-choco.reason.then-room-complete")
        else:
            walled = Message("double-choco.reason.then-half-complete", colour=phrases.COLOUR_NAMES[full[0]])
        message = followed_by(message, walled)
    return Reason(message, sorted({*because, *givens.grid.cells(shown)}))
