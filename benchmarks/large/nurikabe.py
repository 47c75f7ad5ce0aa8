"""Large Nurikabe boards of scattered islands."""

from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.core.deadline import Deadline
from kabe_engine.core.squares import square_cells, squares_meeting
from kabe_engine.kinds.nurikabe.solver.framed_grid import framed_grid
from kabe_engine.kinds.nurikabe.solver.propagate import list_islands, settle, start_position
from kabe_engine.kinds.nurikabe.solver.tuning import PORTABLE, WorkCounter
from kabe_rules import NO_CLUE, Nurikabe

SIZES = (1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8)
REMOVE_CHANCE = 0.2


def build(width: int, height: int, seed: int) -> Nurikabe:
    """Build a board with one solution. Islands that deduction leaves open are redone, so most are small."""
    islands = ScatteredIslands(width, height, Random(seed))
    while True:
        islands.fill_pools()
        puzzle = islands.puzzle()
        position = start_position(puzzle, puzzle.start_board(), PORTABLE, WorkCounter(Deadline()))
        settle(position)
        list_islands(position, PORTABLE.list_when_stuck)
        if not position.undecided:
            return puzzle
        islands.redo(position.undecided)


def build_loose(width: int, height: int, seed: int) -> Nurikabe:
    """Build a board of random islands of up to 8 cells. It has very many solutions and few forced cells."""
    islands = ScatteredIslands(width, height, Random(seed))
    islands.fill_pools()
    return islands.puzzle()


class ScatteredIslands:
    """Islands that leave the sea connected, kept by the cells of their clues."""

    def __init__(self, width: int, height: int, random: Random) -> None:
        self.grid = framed_grid(width, height)
        self._random = random
        self._islands: dict[int, int] = {}
        self._land = 0

    def puzzle(self) -> Nurikabe:
        clues = [NO_CLUE] * (self.grid.width * self.grid.height)
        for clue, island in self._islands.items():
            clues[self.grid.cells(clue)[0]] = island.bit_count()
        return Nurikabe(self.grid.width, self.grid.height, clues)

    def fill_pools(self) -> None:
        """Add islands until no pool is left, and remove any island that is in the way."""
        grid = self.grid
        while pools := grid.squares & ~squares_meeting(grid, self._land):
            pool = square_cells(grid, pools & -pools)
            if not self._add_island(pool):
                in_the_way = self._shuffled(grid.grow(grid.grow(pool)) & self._land)[0]
                self._land ^= self._islands.pop(self._clue_of(in_the_way))

    def redo(self, loose: int) -> None:
        """Move each undecided island's clue to an undecided cell, or now and then remove the island."""
        for clue, island in list(self._islands.items()):
            if island & loose:
                del self._islands[clue]
                if self._random.random() < REMOVE_CHANCE:
                    self._land ^= island
                else:
                    self._islands[self._shuffled(island & loose)[0]] = island

    def _add_island(self, pool: int) -> bool:
        free = ~self.grid.grow(self._land)
        island = 0
        for _ in range(self._random.choice(SIZES)):
            choices = self._shuffled((self.grid.border(island) or pool) & free)
            cell = next(filter(self._keeps_sea_whole, choices), 0)
            island |= cell
            self._land |= cell
        if island:
            self._islands[self._shuffled(island)[0]] = island
        return bool(island)

    def _clue_of(self, cells: int) -> int:
        island = self.grid.flood(cells, self._land)
        return next(cell for cell in single_bits(island) if cell in self._islands)

    def _keeps_sea_whole(self, cell: int) -> bool:
        """Tell whether the sea beside the cell stays connected without it, by a short way round."""
        sea = self.grid.all ^ self._land ^ cell
        sides = self.grid.border(cell) & sea
        reached = sides & -sides
        for _ in range(24):
            if not sides & ~reached:
                return True
            reached = self.grid.grow(reached) & sea
        return False

    def _shuffled(self, cells: int) -> list[int]:
        members = list(single_bits(cells))
        self._random.shuffle(members)
        return members
