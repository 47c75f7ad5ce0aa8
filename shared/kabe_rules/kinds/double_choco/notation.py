"""How the text formats write Double Choco."""

from __future__ import annotations

from kabe_rules.kinds.double_choco.puzzle import DoubleChoco
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED, Board
from kabe_rules.model.errors import BadPuzzle, CannotExpress
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN
from kabe_rules.model.report import SOLVED
from kabe_rules.model.tables import rows_of
from kabe_rules.notation.base import IMPOSSIBLE, UNLIKELY, Notation
from kabe_rules.notation.fields import read_clue, read_hex_groups, read_table, write_hex_groups
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.grid import Grid

FILE_MARKS = {"0": UNDECIDED, "1": FILLED, "-1": CLEARED, "2": FILLED}
FILE_TOKENS = {UNDECIDED: "0", FILLED: "1", CLEARED: "-1"}


class DoubleChocoNotation(Notation):
    """Double Choco's marks lie on edges, so they are written after the cells, vertical edges first."""

    puzzle_type = DoubleChoco
    pzpr_name = "dbchoco"
    example = "4x2:2c.c2:c.3"
    mark_fields = ("rowwalls", "colwalls")
    clues_may_touch = True

    def doubt(self, puzzle: DoubleChoco) -> int:
        size = puzzle.grid.size
        excess = abs(2 * sum(puzzle.gray) - size)
        if excess:  # A draft has nearly equal colours, and a drawing of another genre need not.
            return IMPOSSIBLE + (3 * excess > size)
        return UNLIKELY if 2 * max(puzzle.clues) > size else 0

    def read_marks(self, puzzle: DoubleChoco, cell_marks: list[int], fields: list[str]) -> Board | None:
        for cell, mark in enumerate(cell_marks):
            if mark != UNDECIDED:
                raise BadPuzzle(Message("format.double-choco.marked-cell", place=puzzle.grid.place(cell)))
        if not fields:
            return None
        width, height = puzzle.width, puzzle.height
        rows = read_hex_groups(fields[0], "rowwalls", height, width - 1)
        columns = read_hex_groups(fields[1], "colwalls", width, height - 1)
        walls = [bit for row in rows for bit in row]
        walls += [column[row] for row in range(height - 1) for column in columns]
        return Board([FILLED if wall else UNDECIDED for wall in walls])

    def write_marks(self, puzzle: DoubleChoco, board: Board) -> tuple[list[int], list[str]]:
        cell_marks = [UNDECIDED] * puzzle.grid.size
        if board == puzzle.start_board():
            return cell_marks, []
        # On a solved board the joined marks follow from the walls, so nothing is lost.
        if CLEARED in board.marks and puzzle.check(board).status != SOLVED:
            raise CannotExpress(Message("format.double-choco.joins-in-descriptor"))
        walls = [int(mark == FILLED) for mark in board.marks]
        split, width = puzzle.grid.right_edge_count, puzzle.width
        rows = rows_of(walls[:split], width - 1, puzzle.height)
        columns = [walls[split + column :: width] for column in range(width)]
        return cell_marks, [write_hex_groups(rows), write_hex_groups(columns)]

    def read_file(self, grid: Grid, rows: list[list[str]]) -> Parsed:
        width, height = grid.width, grid.height
        tokens = read_table(rows, "cells", width, height)
        clues = [_file_clue(token, grid, cell) for cell, token in enumerate(tokens)]
        puzzle = DoubleChoco(width, height, clues, [token.startswith("-") for token in tokens])
        if len(rows) == height:
            return Parsed(puzzle)
        vertical_rows = height if width > 1 else 0
        edges = read_table(rows[height:], "vertical-edges", width - 1, vertical_rows)
        edges += read_table(rows[height + vertical_rows :], "horizontal-edges", width, height - 1)
        for edge, token in enumerate(edges):
            if token not in FILE_MARKS:
                place = grid.place(grid.edge_cells[edge][0])
                raise BadPuzzle(Message("format.double-choco.bad-edge", place=place, value=quoted(token)))
        return Parsed(puzzle, Board([FILE_MARKS[token] for token in edges]))

    def write_file(self, puzzle: DoubleChoco, board: Board) -> list[list[str]]:
        width, height, split = puzzle.width, puzzle.height, puzzle.grid.right_edge_count
        numbers = ["" if clue == NO_CLUE else "0" if clue == UNKNOWN else str(clue) for clue in puzzle.clues]
        cells = [("-" * gray + number) or "." for gray, number in zip(puzzle.gray, numbers, strict=True)]
        edges = [FILE_TOKENS[mark] for mark in board.marks]
        vertical = rows_of(edges[:split], width - 1, height)
        horizontal = rows_of(edges[split:], width, height - 1)
        return rows_of(cells, width, height) + vertical + horizontal


def _file_clue(token: str, grid: Grid, cell: int) -> int:
    """Read the clue of a pzprv3 cell, in which a leading "-" means gray and 0 means "?"."""
    if token in (".", "-"):
        return NO_CLUE
    number = token.removeprefix("-")
    return UNKNOWN if number == "0" else read_clue(number, grid, cell)
