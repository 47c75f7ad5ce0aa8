"""Tiling a large area block by block, in time linear in its size.

A block is tiled together with the cells just beyond it, and only its own rooms are kept: that look
ahead avoids most dead ends. Where one is met all the same, the rooms in an ever wider margin are
lifted and laid again. This finds solutions, but never proves that there are no more.
"""

from collections import deque

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.attempt import Effort, Marks, OutOfEffort
from kabe_engine.kinds.double_choco.solver.candidates import Candidates
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Layout, Room
from kabe_engine.kinds.double_choco.solver.tiling import Tiling

BLOCK_SIDE = 8
LOOK_AHEAD = 4
MARGINS = (3, 6, 12)
STEPS_PER_CELL = 4

Block = tuple[int, int]
"""Its top row and left column."""


class Patchwork:
    """`laid` is each cell's room so far. It is changed in place, for a later attempt to go on from."""

    def __init__(self, layout: Layout, candidates: Candidates, laid: dict[int, Room]) -> None:
        self._layout = layout
        self._candidates = candidates
        self._laid = laid
        places = (divmod(cell, layout.grid.width) for cell in candidates.holding)
        self._blocks = sorted(
            {(row - row % BLOCK_SIDE, column - column % BLOCK_SIDE) for row, column in places}
        )
        self._to_vary = deque(self._blocks)
        self._has_varied = False

    def find(self, unlike: Marks | None, effort: Effort) -> list[Room]:
        for block in self._blocks:
            self._cover(block, effort.deadline)
        if unlike is not None:
            self._vary(unlike, effort.deadline)
        return list(dict.fromkeys(self._laid.values()))

    def _cover(self, block: Block, deadline: Deadline) -> None:
        bare = self._cells(block, 0).difference(self._laid)
        if not bare:
            return
        for margin in None, *MARGINS:
            lifted = set() if margin is None else self._rooms_on(self._cells(block, margin))
            ahead = self._cells(block, (margin or 0) + LOOK_AHEAD).difference(self._laid)
            if self._lay(lifted, bare, ahead, None, deadline):
                return
        raise OutOfEffort

    def _vary(self, unlike: Marks, deadline: Deadline) -> None:
        """Change one block the first time, and from then on, as loose marks are sought, all that can be."""
        changed: list[Block] = []
        while self._to_vary and (self._has_varied or not changed):
            block = self._to_vary.popleft()
            if self._lay(self._rooms_on(self._cells(block, MARGINS[0])), set(), set(), unlike, deadline):
                changed.append(block)
        if not changed:
            raise OutOfEffort
        self._to_vary += changed
        self._has_varied = True

    def _lay(
        self, lifted: set[Room], bare: set[int], ahead: set[int], unlike: Marks | None, deadline: Deadline
    ) -> bool:
        """Cover the bare cells and those of the lifted rooms, in a way that the cells ahead can follow."""
        laid, candidates = self._laid, self._candidates
        target = bare.union(*lifted)
        required = target | ahead
        serials = set().union(*[candidates.holding[cell] for cell in required])
        rooms = [candidates.rooms[serial] for serial in sorted(serials)]
        taken = {cell for cell in set().union(*rooms) - required if cell in laid}
        tiling = Tiling(self._layout, filter(taken.isdisjoint, rooms), required, deadline, lifted)
        try:
            found = tiling.find(unlike, Effort(deadline, STEPS_PER_CELL * len(required)))
        except OutOfEffort:
            return False
        for room in found or ():
            if not target.isdisjoint(room):
                laid.update(dict.fromkeys(room, room))
        return found is not None

    def _rooms_on(self, cells: set[int]) -> set[Room]:
        return {self._laid[cell] for cell in cells if cell in self._laid}

    def _cells(self, block: Block, margin: int) -> set[int]:
        """The area's cells in a block and its margin."""
        grid = self._layout.grid
        top, left = block
        rows = range(max(0, top - margin), min(grid.height, top + BLOCK_SIDE + margin))
        columns = range(max(0, left - margin), min(grid.width, left + BLOCK_SIDE + margin))
        return self._candidates.holding.keys() & [
            row * grid.width + column for row in rows for column in columns
        ]
