"""Tiling a large area sector by sector, in time linear in its size.

A *sector* is a small rectangle of the board. It is tiled together with the cells just beyond it, and only its
own rooms are kept: that look ahead avoids most dead ends. Where one is met all the same, the rooms in an ever
wider margin are removed and placed again. This finds solutions, but never proves that there are no more.
"""

from collections import deque
from collections.abc import Callable

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.attempt import Marks, OutOfWork, WorkLimit
from kabe_engine.kinds.double_choco.solver.candidates import Candidates
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_engine.kinds.double_choco.solver.tiling import Tiling

SECTOR_SIDE = 8
LOOK_AHEAD = 4
MARGINS = (3, 6, 12)
WORK_PER_CELL = 4

Sector = tuple[int, int]
"""A sector is named by its top row and left column."""


class SectorTiling:
    """An attempt that tiles one sector after another.

    `placed` gives each cell's room so far. It is changed in place, so that a later attempt can go on from it.
    `retile` looks for a tiling of some cells that contradicts some marks.
    """

    def __init__(
        self,
        tables: PuzzleTables,
        candidates: Candidates,
        placed: dict[int, Room],
        retile: Callable[[set[int], Marks], list[Room] | None],
    ) -> None:
        self._tables = tables
        self._candidates = candidates
        self._placed = placed
        self._retile = retile
        places = (divmod(cell, tables.grid.width) for cell in candidates.holding)
        self._sectors = sorted(
            {(row - row % SECTOR_SIDE, column - column % SECTOR_SIDE) for row, column in places}
        )
        self._to_vary = deque(self._sectors)
        self._has_varied = False

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room]:
        for sector in self._sectors:
            self._cover(sector, limit.deadline)
        if unlike is not None:
            self._vary(unlike)
        return list(dict.fromkeys(self._placed.values()))

    def _cover(self, sector: Sector, deadline: Deadline) -> None:
        """Place rooms on the sector's uncovered cells. Raises OutOfWork if even the widest margin fails."""
        uncovered = self._cells(sector, 0).difference(self._placed)
        if not uncovered:
            return
        for margin in None, *MARGINS:
            removed = set() if margin is None else self._rooms_on(self._cells(sector, margin))
            ahead = self._cells(sector, (margin or 0) + LOOK_AHEAD).difference(self._placed)
            if self._place(removed, uncovered, ahead, deadline):
                return
        raise OutOfWork

    def _vary(self, unlike: Marks) -> None:
        """Tile sectors in a way that contradicts `unlike`. Raises OutOfWork if none can be.

        The first call changes one sector, which gives a second solution. Later calls seek the certain marks,
        so they change all that they can.
        """
        changed: list[Sector] = []
        while self._to_vary and (self._has_varied or not changed):
            sector = self._to_vary.popleft()
            if rooms := self._retile(set().union(*self._rooms_on(self._cells(sector, MARGINS[0]))), unlike):
                self._placed.update({cell: room for room in rooms for cell in room})
                changed.append(sector)
        if not changed:
            raise OutOfWork
        self._to_vary += changed
        self._has_varied = True

    def _place(
        self,
        removed: set[Room],
        uncovered: set[int],
        ahead: set[int],
        deadline: Deadline,
    ) -> bool:
        """Cover the uncovered cells and those of the removed rooms, so that the cells ahead can follow."""
        placed, candidates = self._placed, self._candidates
        target = uncovered.union(*removed)
        required = target | ahead
        serials = set().union(*[candidates.holding[cell] for cell in required])
        rooms = [candidates.rooms[serial] for serial in sorted(serials)]
        taken = {cell for cell in set().union(*rooms) - required if cell in placed}
        tiling = Tiling(self._tables, filter(taken.isdisjoint, rooms), required, deadline, removed)
        try:
            found = tiling.find(None, WorkLimit(deadline, WORK_PER_CELL * len(required)))
        except OutOfWork:
            return False
        for room in found or ():
            if not target.isdisjoint(room):
                placed.update(dict.fromkeys(room, room))
        return found is not None

    def _rooms_on(self, cells: set[int]) -> set[Room]:
        return {self._placed[cell] for cell in cells if cell in self._placed}

    def _cells(self, sector: Sector, margin: int) -> set[int]:
        """Return the area's cells in a sector and its margin."""
        grid = self._tables.grid
        top, left = sector
        rows = range(max(0, top - margin), min(grid.height, top + SECTOR_SIDE + margin))
        columns = range(max(0, left - margin), min(grid.width, left + SECTOR_SIDE + margin))
        return self._candidates.holding.keys() & [
            row * grid.width + column for row in rows for column in columns
        ]
