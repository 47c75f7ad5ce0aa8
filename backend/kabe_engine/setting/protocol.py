"""What each kind's `edits` module must offer, so that its drafts can be repaired."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from kabe_rules import Board


class Edits(Protocol):
    """The edits that are worth trying on a kind's drafts. Each is only a guess, which the solver judges."""

    @property
    def FIRST_EFFORT(self) -> float:  # noqa: N802 - It is a constant of the module.
        """The effort of a first `probe`: about what a puzzle takes that the solver's deductions finish."""

    @property
    def WORK_BEFORE_TIGHTENING(self) -> int:  # noqa: N802
        """The checks of the deadline that the kind's solver makes in a second or two."""

    def new_clue_cells(self, puzzle: Any, is_solvable: bool) -> Iterable[int]:
        """List the empty cells in which a new clue might help, the likeliest first."""

    def largest_number(self, puzzle: Any) -> int:
        """Give the largest number to try in a clue."""

    def numbers_in(self, puzzle: Any, solution: Board) -> Sequence[int]:
        """For each cell, give the number that a clue there would have in this solution, or 0 for none."""

    def clue_moves(self, puzzle: Any, solution: Board) -> Iterable[tuple[int, int]]:
        """List the (from, to) moves of a clue that keep this solution, and may rule out others."""

    def repaintings(self, puzzle: Any) -> Iterable[tuple[int, ...]]:
        """For a draft with no solution, list small sets of cells whose first flag might be flipped."""
