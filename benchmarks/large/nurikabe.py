"""Large Nurikabe boards of scattered islands."""

from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.core.deadline import Deadline
from kabe_engine.core.squares import square_cells, squares_meeting
from kabe_engine.kinds.nurikabe.solver.framed_grid import layout_of
from kabe_engine.kinds.nurikabe.solver.position import Position
from kabe_engine.kinds.nurikabe.solver.tuning import TUNED, Effort
from kabe_rules import NO_CLUE, Nurikabe

SIZES = (1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8)
REMOVE_CHANCE = 0.2


def build(width: int, height: int, seed: int) -> Nurikabe:
    """A board with one solution. Islands that deduction leaves open are redone, so most end up small."""
    chart = Chart(width, height, Random(seed))
    while True:
        chart.fill_pools()
        puzzle = chart.puzzle()
        position = Position.start(puzzle, puzzle.start_board(), TUNED, Effort(Deadline()))
        position.settle()
        position.list_islands(TUNED.list_when_stuck)
        if not position.undecided:
            return puzzle
        chart.redo(position.undecided)


def build_loose(width: int, height: int, seed: int) -> Nurikabe:
    """Islands of up to 8 cells as they first fall. It has very many solutions, and few cells are forced."""
    chart = Chart(width, height, Random(seed))
    chart.fill_pools()
    return chart.puzzle()


class Chart:
    """Islands that leave the sea connected, each under its clue's cell."""

    def __init__(self, width: int, height: int, random: Random) -> None:
        self.grid = layout_of(width, height)
        self._random = random
        self._islands: dict[int, int] = {}
        self._land = 0

    def puzzle(self) -> Nurikabe:
        clues = [NO_CLUE] * (self.grid.width * self.grid.height)
        for clue, island in self._islands.items():
            clues[self.grid.cells(clue)[0]] = island.bit_count()
        return Nurikabe(self.grid.width, self.grid.height, clues)

    def fill_pools(self) -> None:
        grid = self.grid
        while pools := grid.blocks & ~squares_meeting(grid, self._land):
            pool = square_cells(grid, pools & -pools)
            if not self._add_island(pool):
                in_the_way = self._shuffled(grid.grow(grid.grow(pool)) & self._land)[0]
                self._land ^= self._islands.pop(self._clue_of(in_the_way))

    def redo(self, loose: int) -> None:
        """Move the clue of each loose island to a cell in doubt, or now and then take the island away."""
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
        """Whether its neighbours in the sea stay connected, by a short way round."""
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
