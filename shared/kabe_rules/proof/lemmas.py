"""What the checker asks of a kind: which rules a board breaks, and which cases a split must cover."""

from __future__ import annotations

from kabe_rules.model.board import trusted_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle

    Break = tuple[str, Iterable[int]]
    """A break is the code of a broken rule, with the cells that a proof must show for it."""


class Lemmas:
    """What can be seen at once on one board. A kind with no subclass has only its puzzle's own check."""

    def __init__(self, puzzle: Puzzle, marks: list[int]) -> None:
        self.puzzle = puzzle
        self.marks = marks

    def breaks(self, near: int) -> Iterator[Break]:
        """Yield each reason why no solution keeps the marks. The cell `near` says where to look first."""
        for error in self.puzzle.check(trusted_board(self.marks)).errors:
            yield error.code, error.cells

    def listings(self, code: str, cells: set[int]) -> Iterator[Iterable[Move]]:
        """Yield a listing for each thing among the cells that a split of this sort may be about.

        A listing is some moves, of which every solution makes at least one.
        """
        return iter(())
