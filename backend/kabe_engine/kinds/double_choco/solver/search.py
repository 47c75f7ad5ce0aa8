"""The search: deduce what is cheap, split the board into areas, and solve each area alone."""

from collections.abc import Iterator

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.attempt import Effort, Marks, OutOfEffort
from kabe_engine.kinds.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.kinds.double_choco.solver.deduction import deduce, split_areas
from kabe_engine.kinds.double_choco.solver.plan import Plan, Stage
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Layout, Room
from kabe_engine.solver.protocol import Search
from kabe_rules import Board, DoubleChoco

BUDGETS = (100, 400)
"""Steps that listing one cell may take, pass by pass. They finish most published boards."""


class Area:
    """Works through a plan. It stays at a stage for as long as that finds tilings."""

    def __init__(self, stages: Iterator[Stage], deadline: Deadline) -> None:
        self._stages = stages
        self._stage: Stage | None = None
        self._deadline = deadline

    def find(self, unlike: Marks | None) -> list[Room] | None:
        while True:
            try:
                self._stage = stage = self._stage or next(self._stages)
                rooms = stage.attempt.find(unlike, Effort(self._deadline, stage.steps))
                if rooms is not None or stage.is_complete:
                    return rooms
            except Contradiction:
                return None
            except OutOfEffort:
                pass
            self._stage = None


class RoomSearch:
    def __init__(self, puzzle: DoubleChoco, board: Board, deadline: Deadline) -> None:
        self._puzzle = puzzle
        self._layout = Layout(puzzle, board)
        self._deadline = deadline
        self._labels = [0] * puzzle.grid.size
        """For each cell, one cell of its room in the latest solution."""
        self._loose: list[Area] = []
        """The areas that may have more tilings, smallest first."""
        self._has_varied = False

    def find(self, unlike: Board | None = None) -> Board | None:
        found = self._find_first() if unlike is None else self._vary(unlike.marks)
        return self._puzzle.board_of_rooms(self._labels) if found else None

    def _find_first(self) -> bool:
        layout, deadline = self._layout, self._deadline
        cells = range(layout.grid.size)
        if not layout.is_balanced(cells):
            return False
        candidates = Candidates(cells)
        try:
            deduce(layout, candidates, BUDGETS, deadline)
            areas = split_areas(layout, candidates)
        except Contradiction:
            return False
        for area in sorted(areas, key=len):
            if area[0] not in candidates.open and len(candidates.holding[area[0]]) == 1:
                self._lay([tuple(area)])
                continue
            self._loose.append(Area(Plan(layout, candidates.part(area), deadline).stages(), deadline))
            if not self._lay(self._loose[-1].find(None)):
                return False
        return True

    def _vary(self, unlike: Marks) -> bool:
        """Change one area the first time, and from then on, as loose marks are sought, all that can be."""
        changed: list[Area] = []
        while self._loose and (self._has_varied or not changed):
            area = self._loose.pop(0)
            if self._lay(area.find(unlike)):
                changed.append(area)
        self._loose += changed
        self._has_varied = True
        return bool(changed)

    def _lay(self, rooms: list[Room] | None) -> bool:
        for room in rooms or ():
            for cell in room:
                self._labels[cell] = room[0]
        return rooms is not None


def start_search(puzzle: DoubleChoco, board: Board, deadline: Deadline) -> Search:
    return RoomSearch(puzzle, board, deadline)
