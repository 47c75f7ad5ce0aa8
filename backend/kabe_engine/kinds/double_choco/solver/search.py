"""The search: deduce what is cheap, split the board into areas, and solve each area alone."""

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.area_search import AreaSearch
from kabe_engine.kinds.double_choco.solver.attempt import Marks
from kabe_engine.kinds.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.kinds.double_choco.solver.deduction import deduce, split_areas
from kabe_engine.kinds.double_choco.solver.plan import Plan
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_engine.solver.protocol import Search
from kabe_rules import Board, DoubleChoco

BUDGETS = (100, 400)
"""The steps that listing one cell may take, in each pass. These finish most published boards."""


class DoubleChocoSearch:
    """The search for a puzzle's solutions. `kabe_engine.solver.protocol.Search` says what it promises."""

    def __init__(self, puzzle: DoubleChoco, board: Board, deadline: Deadline) -> None:
        self._puzzle = puzzle
        self._tables = PuzzleTables(puzzle, board)
        self._deadline = deadline
        self._labels = [0] * puzzle.grid.size
        """For each cell, one cell of its room in the latest solution."""
        self._unexhausted: list[AreaSearch] = []
        """The areas that may have more tilings, smallest first."""
        self._has_varied = False

    def find(self, unlike: Board | None = None) -> Board | None:
        found = self._find_first() if unlike is None else self._vary(unlike.marks)
        return self._puzzle.board_of_rooms(self._labels) if found else None

    def _find_first(self) -> bool:
        """Deduce, split the board, and tile each area. Returns False if there is no solution."""
        tables, deadline = self._tables, self._deadline
        cells = range(tables.grid.size)
        if not tables.is_balanced(cells):
            return False
        candidates = Candidates(cells)
        try:
            deduce(tables, candidates, BUDGETS, deadline)
            areas = split_areas(tables, candidates)
        except Contradiction:
            return False
        for area in sorted(areas, key=len):
            if area[0] not in candidates.open and len(candidates.holding[area[0]]) == 1:
                self._place([tuple(area)])
                continue
            self._unexhausted.append(
                AreaSearch(Plan(tables, candidates.part(area), deadline).stages(), deadline)
            )
            if not self._place(self._unexhausted[-1].find(None)):
                return False
        return True

    def _vary(self, unlike: Marks) -> bool:
        """Tile areas in a way that contradicts `unlike`. Returns False if none can be.

        The first call changes one area, which gives a second solution. Later calls seek the certain marks, so
        they change all that they can.
        """
        changed: list[AreaSearch] = []
        while self._unexhausted and (self._has_varied or not changed):
            area = self._unexhausted.pop(0)
            if self._place(area.find(unlike)):
                changed.append(area)
        self._unexhausted += changed
        self._has_varied = True
        return bool(changed)

    def _place(self, rooms: list[Room] | None) -> bool:
        """Put the rooms into the latest solution. Returns False if there are none to put."""
        for room in rooms or ():
            for cell in room:
                self._labels[cell] = room[0]
        return rooms is not None


def start_search(puzzle: DoubleChoco, board: Board, deadline: Deadline) -> Search:
    return DoubleChocoSearch(puzzle, board, deadline)
