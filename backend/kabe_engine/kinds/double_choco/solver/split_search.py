"""Deducing what is cheap, splitting the cells into areas, and searching each area alone."""

from collections.abc import Callable, Iterator, Sequence

from kabe_engine.kinds.double_choco.solver.area_search import AreaSearch, Stage
from kabe_engine.kinds.double_choco.solver.attempt import Marks, WorkLimit
from kabe_engine.kinds.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.kinds.double_choco.solver.deduction import deduce, split_areas
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room


class SplitSearch:
    """A complete attempt that takes whatever work it needs. `stages_of` gives the plan for an area."""

    def __init__(
        self,
        tables: PuzzleTables,
        candidates: Candidates,
        budgets: Sequence[int],
        stages_of: Callable[[Candidates], Iterator[Stage]],
    ) -> None:
        self._tables = tables
        self._candidates = candidates
        self._budgets = budgets
        self._stages_of = stages_of
        self._tilings: dict[AreaSearch | None, list[Room]] = {}
        """The latest tiling of each area. Under None are the rooms that needed no search."""
        self._unexhausted: list[AreaSearch] = []
        """The areas that may have more tilings, smallest first."""
        self._has_varied = False

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room] | None:
        if not self._tilings:
            if not self._find_first(limit):
                return None
            if unlike is None or self._tables.contradicts(self._rooms(), unlike):
                return self._rooms()
        return self._rooms() if unlike is not None and self._vary(unlike) else None

    def _find_first(self, limit: WorkLimit) -> bool:
        """Deduce, split the cells, and tile each area. Returns False if one has no tiling."""
        candidates = self._candidates
        try:
            deduce(self._tables, candidates, self._budgets, limit.deadline)
            areas = split_areas(self._tables, candidates)
        except Contradiction:
            return False
        self._tilings[None] = []
        for area in sorted(areas, key=len):
            if area[0] not in candidates.open and len(candidates.holding[area[0]]) == 1:
                self._tilings[None].append(tuple(area))
                continue
            self._unexhausted.append(AreaSearch(self._stages_of(candidates.part(area)), limit.deadline))
            if not self._tile(self._unexhausted[-1], None):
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
            if self._tile(area, unlike):
                changed.append(area)
        self._unexhausted += changed
        self._has_varied = True
        return bool(changed)

    def _tile(self, area: AreaSearch, unlike: Marks | None) -> bool:
        if rooms := area.find(unlike):
            self._tilings[area] = rooms
        return bool(rooms)

    def _rooms(self) -> list[Room]:
        return [room for tiling in self._tilings.values() for room in tiling]
