"""What the formats need to know about a kind. Clues and flags are written alike for all; marks differ."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.grid import Grid
    from kabe_rules.model.parsed import Parsed
    from kabe_rules.model.puzzle import Puzzle


class Notation:
    puzzle_type: type[Puzzle]
    pzpr_name = ""
    """The kind's name in puzz.link links and pzprv3 files."""
    example = ""
    """A complete descriptor, for error messages."""
    mark_fields: tuple[str, ...] = ()
    """Names of the optional last fields of a descriptor."""
    clues_may_touch = False
    """If so, digits side by side in a plain grid are separate clues."""

    def read_marks(self, puzzle: Any, cell_marks: list[int], fields: list[str]) -> Board | None:
        """The board that marks on cells, or the `mark_fields` of a descriptor, stand for."""
        raise NotImplementedError

    def write_marks(self, puzzle: Any, board: Board) -> tuple[list[int], list[str]]:
        """The reverse of `read_marks`. Raises CannotExpress."""
        raise NotImplementedError

    def read_file(self, grid: Grid, rows: list[list[str]]) -> Parsed:
        """Read the rows of tokens that follow the header of a pzprv3 file."""
        raise NotImplementedError

    def write_file(self, puzzle: Any, board: Board) -> list[list[str]]:
        raise NotImplementedError
