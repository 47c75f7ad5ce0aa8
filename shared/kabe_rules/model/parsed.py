"""What a reader gives back."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


class Parsed:
    """A puzzle, the marks that came with it (None if there were none), and notes for the user."""

    def __init__(self, puzzle: Puzzle, board: Board | None = None) -> None:
        board = puzzle.fitted(board)
        self.puzzle = puzzle
        self.board = None if board == puzzle.start_board() else board
        self.notes: list[str] = []
