"""How the text formats write Nurikabe."""

from __future__ import annotations

from kabe_rules.kinds.nurikabe.puzzle import Nurikabe
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED, Board
from kabe_rules.model.errors import BadPuzzle, CannotExpress
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN
from kabe_rules.model.tables import rows_of
from kabe_rules.notation.base import IMPOSSIBLE, ODD, UNLIKELY, Notation
from kabe_rules.notation.fields import read_clue, read_table
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.grid import Grid

FILE_MARKS = {".": UNDECIDED, "#": FILLED, "+": CLEARED}
FILE_TOKENS = {mark: token for token, mark in FILE_MARKS.items()}
FILE_UNKNOWN = "-"
USUAL_LAND = (0.28, 0.75)
"""In nearly all published puzzles, the share of cells that are land lies between these."""


class NurikabeNotation(Notation):
    """Nurikabe's marks lie on cells, so every format writes them among the clues."""

    puzzle_type = Nurikabe
    pzpr_name = "nurikabe"
    example = "4x3:2c.b3a.d"

    def doubt(self, puzzle: Nurikabe) -> int:
        clues, width, size = puzzle.clues, puzzle.width, puzzle.grid.size
        for cell in puzzle.clue_cells:
            touches = ((cell + 1) % width and clues[cell + 1]) or (
                cell + width < size and clues[cell + width]
            )
            if touches or clues[cell] > size:
                return IMPOSSIBLE + ODD
        land = sum([abs(clue) for clue in clues]) / size
        if USUAL_LAND[0] <= land <= USUAL_LAND[1]:
            return 0
        return ODD if USUAL_LAND[0] / 2 <= land <= 1 else UNLIKELY

    def read_marks(self, puzzle: Nurikabe, cell_marks: list[int], fields: list[str]) -> Board:
        return Board(cell_marks)

    def write_marks(self, puzzle: Nurikabe, board: Board) -> tuple[list[int], list[str]]:
        for cell in puzzle.clue_cells:
            if board.marks[cell] == FILLED:
                raise CannotExpress(Message("format.nurikabe.shaded-clue", clue=puzzle.clue_at(cell)))
        return list(board.marks), []

    def read_file(self, grid: Grid, rows: list[list[str]]) -> Parsed:
        tokens = read_table(rows, "cells", grid.width, grid.height)
        if len(rows) > grid.height and len(rows[grid.height]) == grid.width:
            raise BadPuzzle(Message("format.row-count", items="cells", count=len(rows), expected=grid.height))
        clues = [_file_clue(token, grid, cell) for cell, token in enumerate(tokens)]
        board = Board([FILE_MARKS.get(token, UNDECIDED) for token in tokens])
        return Parsed(Nurikabe(grid.width, grid.height, clues), board)

    def write_file(self, puzzle: Nurikabe, board: Board) -> list[list[str]]:
        tokens = [FILE_TOKENS[mark] for mark in self.write_marks(puzzle, board)[0]]
        for cell in puzzle.clue_cells:
            tokens[cell] = FILE_UNKNOWN if puzzle.clues[cell] == UNKNOWN else str(puzzle.clues[cell])
        return rows_of(tokens, puzzle.width, puzzle.height)


def _file_clue(token: str, grid: Grid, cell: int) -> int:
    if token in FILE_MARKS:
        return NO_CLUE
    return UNKNOWN if token == FILE_UNKNOWN else read_clue(token, grid, cell)
