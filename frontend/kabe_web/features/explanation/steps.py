"""Reading the marks in the API's replies."""

from __future__ import annotations

from kabe_rules.drawing.steps import supposed_slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


def marks_in(puzzle: Puzzle, data: object) -> list[tuple[int, int]]:
    """Return the marks of a board in a reply of the API, without those that the puzzle itself fixes."""
    board = puzzle.board_from_dict(data)
    return [(slot, board.marks[slot]) for slot in differences(board, puzzle.start_board())]


def differences(first: Board, second: Board) -> list[int]:
    others = second.marks
    return [slot for slot, mark in enumerate(first.marks) if mark != others[slot]]


def cells_of(puzzle: Puzzle, slots: Sequence[int]) -> list[int]:
    return sorted({cell for slot in slots for cell in puzzle.slot_cells(slot)})


def reason_cells(puzzle: Puzzle, step: dict[str, Any]) -> list[int]:
    """Return the cells at which a step's reasoning starts."""
    because = [row * puzzle.width + column for row, column in step["because"]]
    return cells_of(puzzle, supposed_slots(step)) or because
