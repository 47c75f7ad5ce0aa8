"""Telling at once whether a full board keeps every rule, without saying where it does not.

A set of cells is an integer here, with a bit for each cell. That is about twice as quick as `checks`,
which matters because the solver has every solution checked.
"""

from __future__ import annotations

from kabe_rules.kinds.nurikabe.checks import check_board
from kabe_rules.model.board import CLEARED, UNDECIDED
from kabe_rules.model.puzzle import UNKNOWN
from kabe_rules.model.report import Report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.model.report import Finding

LAND_DIGITS = bytes([ord("1" if mark == CLEARED else "0") for mark in range(256)])


class SolvedReport(Report):
    """The report of a board that is known to be solved. Its islands are listed only when they are read."""

    def __init__(self, puzzle: Puzzle, board: Board) -> None:
        super().__init__(puzzle.grid, [], [], [])
        self._puzzle = puzzle
        self._board = board

    @property
    def finished(self) -> list[Finding]:
        self._finished = self._finished or check_board(self._puzzle, self._board).finished
        return self._finished


def is_full_and_solved(puzzle: Puzzle, board: Board) -> bool:
    if UNDECIDED in board.marks:
        return False
    width, every_cell = puzzle.width, (1 << puzzle.grid.size) - 1
    has_left = every_cell ^ every_cell // ((1 << width) - 1)
    land = int(bytes(board.marks[::-1]).translate(LAND_DIGITS).decode(), 2)
    sea = every_cell ^ land
    # The sea is grown from the board's centre, which takes about half as many steps as from a corner.
    centre = puzzle.height // 2 * width + width // 2
    middle = sea >> centre << centre
    pairs = sea & sea << 1 & has_left
    if pairs & pairs >> width or _region(middle & -middle or sea & -sea, sea, width, has_left) != sea:
        return False
    for cell in puzzle.clue_cells:
        # An island is taken off the land once it is counted, so a second clue in it gets no cells.
        island = _region(1 << cell & land, land, width, has_left)
        if not island or puzzle.clues[cell] not in (UNKNOWN, island.bit_count()):
            return False
        land ^= island
    return not land


def _region(cells: int, within: int, width: int, has_left: int) -> int:
    """Grow the cells as far as `within` allows. `has_left` is the board without its first column."""
    while True:
        beside = cells << 1 & has_left | (cells & has_left) >> 1
        grown = (cells | beside | cells << width | cells >> width) & within
        if grown == cells:
            return cells
        cells = grown
