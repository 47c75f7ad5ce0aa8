"""A partly solved board, and the loop that makes every plain deduction on it."""

from __future__ import annotations

import math
from dataclasses import dataclass

from kabe_engine.core.squares import squares_meeting
from kabe_engine.kinds.nurikabe.solver.framed_grid import Layout, layout_of
from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_engine.kinds.nurikabe.solver.reach import narrow_reach
from kabe_engine.kinds.nurikabe.solver.sea import keep_sea_connected
from kabe_engine.kinds.nurikabe.solver.shapes import list_shapes, look_up_shapes, narrow_shapes
from kabe_engine.kinds.nurikabe.solver.tuning import Effort, Tuning
from kabe_rules import CLEARED, FILLED, UNKNOWN, Board, Puzzle


@dataclass(slots=True)
class Position:
    """Its methods raise Contradiction, after which it is of no further use."""

    grid: Layout
    tuning: Tuning
    effort: Effort
    land: int
    sea: int
    claimed: int
    """The claims of all islands, finished ones included."""
    islands: list[Island]
    """The unfinished ones."""
    sea_size: int | None
    """The number of cells in the finished sea, if the clues tell."""
    shore: int
    walled: int = 0
    """The land whose walls have been looked at."""
    foreign: int = 0
    """When this is part of a board, the cells that islands outside the part may have."""

    @classmethod
    def start(cls, puzzle: Puzzle, board: Board, tuning: Tuning, effort: Effort) -> Position:
        grid = layout_of(puzzle.width, puzzle.height)
        land, sea = grid.marked(board, CLEARED), grid.marked(board, FILLED)
        everywhere, claimed, islands = grid.all, 0, []
        for cell in sorted(puzzle.clue_cells, key=puzzle.clues.__getitem__):
            size, body = puzzle.clues[cell], grid.bit(cell)
            claim = grid.grow(body)
            land |= body
            sea |= claim & claimed
            claimed |= claim
            if size == 1:
                sea |= claim ^ body
            else:
                clue = body.bit_length() - 1
                islands.append(
                    Island(
                        clue, size, body, body, claim, everywhere, 0, body, everywhere, 0, math.inf, 1, None
                    )
                )
        if land & sea:
            raise Contradiction
        sea_size = None if UNKNOWN in puzzle.clues else len(puzzle.clues) - sum(puzzle.clues)
        position = cls(grid, tuning, effort, land, sea, claimed, islands, sea_size, grid.frame)
        for index, island in enumerate(islands):
            if 0 < island.size <= tuning.tabled_size:
                position.update(index, look_up_shapes(position, island))
        return position

    @property
    def undecided(self) -> int:
        return self.grid.all ^ (self.land | self.sea)

    def assuming(self, land: int, sea: int) -> Position | None:
        """A settled copy with more cells decided, or None if that leads to a contradiction."""
        copy = Position(
            self.grid, self.tuning, self.effort, self.land | land, self.sea | sea, self.claimed,
            self.islands[:], self.sea_size, self.shore, self.walled, self.foreign,
        )  # fmt: skip
        try:
            copy.settle()
        except Contradiction:
            return None
        return copy

    def settle(self) -> None:
        """Deduce until nothing more follows, the cheapest deductions first."""
        while True:
            before = self.land, self.sea, self.claimed
            self._review_islands()
            if self._share_out() or before != (self.land, self.sea, self.claimed):
                continue
            if not keep_sea_connected(self):
                return

    def list_islands(self, most_shapes: int) -> None:
        """List the shapes of each island that seems to have few, and settle. The position must be settled.

        The easiest go first, since what follows from them leaves the others fewer shapes.
        """
        while counts := [i.count for i in self.islands if not i.shapes and i.count <= most_shapes]:
            easy = min(2 * min(counts) + 10, most_shapes)
            for index, island in enumerate(self.islands):
                if not island.shapes and island.count <= easy:
                    self.update(index, list_shapes(self, island, 2 * most_shapes))
            self.settle()

    def narrow(self, island: Island, claim: int, duties: int, banned: int = 0) -> Island:
        if island.shapes:
            return narrow_shapes(self, island, claim, duties, banned)
        return narrow_reach(self, island, claim, duties, banned)

    def update(self, index: int, island: Island) -> None:
        """Replace an island. A cell that it claims is sea if another claims it too, or it is out of reach."""
        claim = island.claim
        self.land |= island.owned
        self.sea |= (claim ^ self.islands[index].claim) & self.claimed | claim & ~island.reach
        self.claimed |= claim
        self.islands[index] = island
        if self.land & self.sea:
            raise Contradiction

    def _review_islands(self) -> None:
        """Look again at each island near which something has changed, and retire the finished ones."""
        few = self.tuning.list_at_once
        self.effort.spend(5 + len(self.islands) // 2)
        for index, island in enumerate(self.islands):
            if island.reach & self.sea or island.watch & self.land or island.unclaimed & self.claimed:
                if island.shapes:
                    self.update(index, narrow_shapes(self, island, island.claim, island.duties, 0))
                    continue
                island = narrow_reach(self, island, island.claim, island.duties, 0)
                self.update(index, island)
                if island.count <= few and island.reach != island.owned:
                    self.update(index, list_shapes(self, island, 5 * few))
        self.islands = [island for island in self.islands if island.reach != island.owned]

    def _share_out(self) -> bool:
        """What no island reaches is sea; land or a would-be pool that only one reaches is that island's.

        Says whether an island was narrowed.
        """
        grid = self.grid
        reached = contested = self.foreign
        touched = shared = reached and squares_meeting(grid, reached)
        for island in self.islands:
            contested |= reached & island.reach
            reached |= island.reach
            shared |= touched & island.blocks
            touched |= island.blocks
        if self.land & ~(self.claimed | reached):
            raise Contradiction
        self.sea |= grid.all & ~(reached | self.land)
        self._avoid_pools()

        strays = self.land & ~(self.claimed | contested)
        duties = grid.blocks & ~(shared | squares_meeting(grid, self.land))
        progress = False
        for index, island in enumerate(self.islands if strays or duties else ()):
            its_strays, its_duties = strays & island.reach, duties & island.blocks | island.duties
            if its_strays or its_duties != island.duties:
                narrowed = self.narrow(island, island.claim | its_strays, its_duties)
                self.update(index, narrowed)
                progress |= narrowed.reach != island.reach
        return progress

    def _avoid_pools(self) -> None:
        """The last cell of a block that is otherwise sea is land."""
        sea, stride = self.sea, self.grid.stride
        top = sea & sea >> 1
        bottom = top >> stride
        if top & bottom:
            raise Contradiction
        self.land |= (
            bottom & sea >> 1 | (bottom & sea) << 1 | (top & sea >> stride + 1) << stride
            | (top & sea >> stride) << stride + 1
        )  # fmt: skip
