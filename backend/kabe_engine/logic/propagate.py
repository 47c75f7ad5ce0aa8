"""Applying techniques without explaining them. This is the inner loop of what-ifs and of the generators."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.technique import Deduction, P, Position, Technique
from kabe_rules import CLEARED, FILLED, Board, Puzzle


class Matches(NamedTuple):
    """The places where one technique applies to one position."""

    technique: Technique[Any]
    deductions: list[Deduction]


def up_to_tier(techniques: Iterable[Technique[P]], tier: int) -> list[Technique[P]]:
    return [technique for technique in techniques if technique.tier <= tier]


def easiest_matches(position: P, techniques: Iterable[Technique[P]]) -> Matches | None:
    """Return the first of the techniques that applies, with all its deductions."""
    for technique in techniques:
        if deductions := list(technique.find(position)):
            return Matches(technique, deductions)
    return None


def applied(position: P, deductions: Iterable[Deduction]) -> P:
    """Make the marks of all the deductions. Two can clash only if no solution fits, and then the first
    wins.
    """
    filled = cleared = 0
    for deduction in deductions:
        filled |= deduction.filled & ~cleared
        cleared |= deduction.cleared & ~filled
    return position.after(filled, cleared)


def closure(position: P, techniques: Sequence[Technique[P]], deadline: Deadline) -> P:
    """Mark all that the techniques can, on a position that is known to have a solution."""
    while position.undecided and (matches := easiest_matches(position, techniques)):
        deadline.check()
        position = applied(position, matches.deductions)
    return position


def position_of(position_type: type[P], puzzle: Puzzle, board: Board) -> P:
    """Build the engine's position for a board."""
    start = position_type.start(puzzle)
    return start.after(*marks_as_bits(start, board))


def board_of(position: Position) -> Board:
    """Return the board that has a position's marks."""
    return position.puzzle.start_board().after(move_of(position, position.filled, position.cleared))


def marks_as_bits(position: Position, board: Board) -> tuple[int, int]:
    """Return the board's (filled, cleared) marks that the position has not decided yet."""
    slots = position.slots(position.undecided)
    filled, cleared = (
        position.slot_bits([slot for slot in slots if board.marks[slot] == wanted])
        for wanted in (FILLED, CLEARED)
    )
    return filled, cleared


def move_of(position: Position, filled: int, cleared: int) -> list[tuple[int, int]]:
    """Turn two bit sets of marks into a move, which is a list of (slot, mark) pairs."""
    move = [(slot, FILLED) for slot in position.slots(filled)]
    return move + [(slot, CLEARED) for slot in position.slots(cleared)]
