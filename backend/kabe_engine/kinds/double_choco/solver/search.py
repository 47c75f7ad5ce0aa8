"""The search for a puzzle's solutions. A large board is first tried in pieces, after a little deduction."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.area_search import Stage
from kabe_engine.kinds.double_choco.solver.attempt import WorkLimit
from kabe_engine.kinds.double_choco.solver.candidates import Candidates
from kabe_engine.kinds.double_choco.solver.plan import Plan, by_sectors, tile_piece
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables
from kabe_engine.kinds.double_choco.solver.split_search import SplitSearch
from kabe_engine.kinds.double_choco.solver.straight_cuts import StraightCuts
from kabe_engine.solver.protocol import Search
from kabe_rules import Board, DoubleChoco

BUDGETS = (100, 400)
"""The steps that listing one cell may take, in each pass. These finish most published boards."""
LARGE_BOARD = 400


class DoubleChocoSearch:
    """`kabe_engine.solver.protocol.Search` says what this promises."""

    def __init__(self, puzzle: DoubleChoco, board: Board, deadline: Deadline) -> None:
        self._puzzle = puzzle
        self._tables = PuzzleTables(puzzle, board)
        self._deadline = deadline
        self._cells = range(puzzle.grid.size)
        self._candidates = Candidates(self._cells)
        if len(self._cells) > LARGE_BOARD:
            self._search = SplitSearch(self._tables, self._candidates, BUDGETS[:1], self._stages_with_cuts)
        else:
            self._search = SplitSearch(self._tables, self._candidates, BUDGETS, self._stages)

    def find(self, unlike: Board | None = None) -> Board | None:
        if not self._tables.is_balanced(self._cells):
            return None
        rooms = self._search.find(unlike.marks if unlike else None, WorkLimit(self._deadline))
        if rooms is None:
            return None
        labels = {cell: room[0] for room in rooms for cell in room}
        return self._puzzle.board_of_rooms([labels[cell] for cell in self._cells])

    def _stages(self, area: Candidates) -> Iterator[Stage]:
        return Plan(self._tables, area, self._deadline).stages()

    def _stages_with_cuts(self, area: Candidates) -> Iterator[Stage]:
        tables, deadline = self._tables, self._deadline
        cuts = StraightCuts(tables, self._candidates, partial(tile_piece, tables, deadline), deadline)
        if rooms := cuts.tiling(area):
            yield by_sectors(tables, deadline, area, {cell: room for room in rooms for cell in room})
        yield Stage(SplitSearch(tables, area, BUDGETS[1:], self._stages), 0, True)


def start_search(puzzle: DoubleChoco, board: Board, deadline: Deadline) -> Search:
    return DoubleChocoSearch(puzzle, board, deadline)
