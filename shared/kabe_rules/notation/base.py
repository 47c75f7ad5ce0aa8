"""What the text formats need to know about a kind."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.grid import Grid
    from kabe_rules.model.parsed import Parsed
    from kabe_rules.model.puzzle import Puzzle

ODD, UNLIKELY, IMPOSSIBLE = 2, 4, 6
"""These are degrees of `Notation.doubt`. From IMPOSSIBLE on, a puzzle breaks a rule at a glance."""


class Notation:
    """Each kind has a subclass. The formats write clues and flags alike for all kinds, but marks differ."""

    puzzle_type: type[Puzzle]
    pzpr_name = ""
    """The kind's name in puzz.link links and pzprv3 files."""
    example = ""
    """A complete descriptor, which error messages show."""
    mark_fields: tuple[str, ...] = ()
    """The names of a descriptor's optional last fields, for a kind whose marks do not lie on cells."""
    clues_may_touch = False
    """Whether clues may be neighbours. If so, digits side by side in a plain grid are separate clues."""

    def doubt(self, puzzle: Any) -> int:
        """Say how unlike a sound puzzle this one looks, from 0 up. Readers prefer a low doubt."""
        return 0

    def read_marks(self, puzzle: Any, cell_marks: list[int], fields: list[str]) -> Board | None:
        """Make a board from the marks found on cells, and from a descriptor's `mark_fields`."""
        raise NotImplementedError

    def write_marks(self, puzzle: Any, board: Board) -> tuple[list[int], list[str]]:
        """Return a board's marks on cells, and its `mark_fields`. Raises CannotExpress."""
        raise NotImplementedError

    def read_file(self, grid: Grid, rows: list[list[str]]) -> Parsed:
        """Read the rows of tokens that follow the header of a pzprv3 file."""
        raise NotImplementedError

    def write_file(self, puzzle: Any, board: Board) -> list[list[str]]:
        """Write the rows of tokens that follow the header of a pzprv3 file."""
        raise NotImplementedError
