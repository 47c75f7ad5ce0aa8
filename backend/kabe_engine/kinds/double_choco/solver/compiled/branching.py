"""The choices of the search over cells, which `cell_search` explains."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kabe_engine.kinds.double_choco.solver.compiled.fitting import zeros
from kabe_engine.kinds.double_choco.solver.compiled.partial_tiling import ANY_OWNER, PartialTiling
from kabe_engine.kinds.double_choco.solver.compiled.settling import NEW_ROOM, Settler

UNIT: Final = 1024
"""A branch is rated 0 for a contradiction, and else from one to two units, the more the less it decides."""
GAIN: Final = 8
"""A branch that rules out one choice in this many, or more, is rated one unit."""
MEMORY: Final = 10
"""A rating moves one part in this many towards each new one."""
NEED_BONUS: Final = 3 * UNIT // 2
"""A choice is preferred by this much, times the share of the room's spaces that need the cell."""
DEMAND_BONUS: Final = UNIT // 4
"""It gains this much for each room whose spaces all hold the cell, and more if they need it."""


@final
class Branching:
    """A depth-first search that can be paused. After `run` returns True, `owners` has each cell's room."""

    def __init__(self, settler: Settler, start: PartialTiling) -> None:
        self._settler: Final = settler
        self._cells: Final[i64] = len(start.owners)
        self.waiting: Final = [start]
        self.owners = start.owners
        self._if_given: Final = vec[i64]([UNIT] * (self._cells * self._cells))
        self._if_barred: Final = self._if_given[:]
        """These rate the branches, by root and then by cell. A new room's root is the cell itself."""

    def run(self, work: i64) -> bool:
        """Search until there is a tiling, or nothing is `waiting`, or about so much work is done."""
        self._settler.narrower.work = 0
        while self.waiting and self._settler.narrower.work < work:
            tiling = self.waiting.pop()
            if not tiling.choices:
                self.owners = tiling.owners
                return True
            self._branch(tiling)
        return False

    def _branch(self, tiling: PartialTiling) -> None:
        index, cell = self._best_choice(tiling)
        key = (cell if index == NEW_ROOM else tiling.rooms[index].root) * self._cells + cell
        given = self._settler.after(tiling, index, cell, True)
        barred = self._settler.after(tiling, index, cell, False)
        self._if_given[key] += (self._rating(tiling, given) - self._if_given[key]) // MEMORY
        self._if_barred[key] += (self._rating(tiling, barred) - self._if_barred[key]) // MEMORY
        if barred is not None:
            self.waiting.append(barred)
        if given is not None:
            self.waiting.append(given)

    def _best_choice(self, tiling: PartialTiling) -> tuple[i64, i64]:
        """Choose the room and the cell whose two branches have lately come nearest to failing."""
        owners, demand = tiling.owners, self._demand(tiling)
        best: tuple[i64, i64] = NEW_ROOM, 0
        least: i64 = 1 << 60
        for cell in range(self._cells):
            if (
                owners[cell] == ANY_OWNER
                and (rating := self._both_ratings(cell, cell) - demand[cell]) < least
            ):
                best, least = (NEW_ROOM, cell), rating
        for index in range(len(tiling.rooms)):
            room, is_used = tiling.rooms[index], tiling.is_used(index)
            for cell in range(self._cells):
                if room.holding[cell] and owners[cell] < 0 and (is_used or cell == room.root):
                    bonus = NEED_BONUS * room.needing[cell] // room.count + demand[cell]
                    if (rating := self._both_ratings(room.root, cell) - bonus) < least:
                        best, least = (index, cell), rating
        return best

    def _demand(self, tiling: PartialTiling) -> vec[i64]:
        demand = zeros(self._cells)
        for index in range(len(tiling.rooms)):
            room = tiling.rooms[index]
            for cell in range(self._cells if tiling.is_used(index) else 0):
                if room.holding[cell]:
                    demand[cell] += DEMAND_BONUS * (room.holding[cell] + 2 * room.needing[cell]) // room.count
        return demand

    def _both_ratings(self, root: i64, cell: i64) -> i64:
        return self._if_given[root * self._cells + cell] + self._if_barred[root * self._cells + cell]

    def _rating(self, before: PartialTiling, after: PartialTiling | None) -> i64:
        if after is None:
            return 0
        ruled_out = max(0, before.choices - after.choices)
        return 2 * UNIT - min(UNIT, GAIN * UNIT * ruled_out // before.choices)
