"""A Nurikabe in the making, held as its solution, and the edits that keep it legal."""

import math
from random import Random

from kabe_engine.core.bits import BitGrid, bit_indices
from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.kinds.nurikabe.techniques.geometry import possible_cut_cells, surroundings
from kabe_rules.kinds.nurikabe.puzzle import Nurikabe


def random_cell(cells: int, random: Random) -> int:
    """Pick one cell of a set, and return it as a set of its own."""
    return 1 << random.choice(bit_indices(cells))


class Draft:
    """A draft is a set of islands that do not touch, in one connected sea. It may still have pools.

    Cells are bit sets, and a clue's number is simply the size of its island. An edit that returns False may
    have been half made, so try edits on a copy.
    """

    def __init__(self, grid: BitGrid, symmetric: bool, largest: int) -> None:
        self.grid = grid
        self.symmetric = symmetric
        self.largest = largest
        """No island grows beyond this size."""
        self.islands: dict[int, int] = {}
        """The cells of each island, by the cell of its clue."""
        self.land = 0

    def copy(self) -> "Draft":
        copy = Draft(self.grid, self.symmetric, self.largest)
        copy.islands = self.islands.copy()
        copy.land = self.land
        return copy

    @property
    def area(self) -> int:
        return self.grid.width * self.grid.height

    @property
    def side(self) -> int:
        """The side of a square board with about as many cells. Limits that grow with the board go by this."""
        return math.isqrt(self.area)

    @property
    def sea(self) -> int:
        return self.grid.all ^ self.land

    @property
    def pools(self) -> int:
        """The cells that belong to a pool."""
        return square_cells(self.grid, squares_within(self.grid, self.sea))

    def puzzle(self) -> Nurikabe:
        grid = self.grid
        clues = [0] * (grid.width * grid.height)
        for clue, cells in self.islands.items():
            index = clue.bit_length() - 1
            clues[index - index // grid.stride] = cells.bit_count()
        return Nurikabe(grid.width, grid.height, clues)

    def clues_of(self, cells: int) -> list[int]:
        """List the clue cells of the islands that hold any of the given cells."""
        return [clue for clue, island in self.islands.items() if island & cells]

    def opposite(self, cell: int) -> int:
        """Return where the cell lands when the board is turned by 180 degrees."""
        return 1 << self.grid.all.bit_length() - cell.bit_length()

    def symmetric_cells(self, cell: int) -> list[int]:
        """List the cells that must hold a clue if this one does: itself, and under symmetry its opposite."""
        opposite = self.opposite(cell)
        return [cell, opposite] if self.symmetric and opposite != cell else [cell]

    def differences(self, other: "Draft") -> int:
        """Return the cells of the islands that are in only one of the two drafts."""
        cells = 0
        for _, island in self.islands.items() ^ other.islands.items():
            cells |= island
        return cells

    def land_near_changes(self, other: "Draft") -> int:
        """Return the islands that differ from the other draft's, or lie near enough to be affected."""
        near = surroundings(self.grid, self.grid.grow(self.differences(other)))
        return self.grid.flood(near & self.land, self.land)

    def splits_sea(self, cell: int) -> bool:
        """Tell whether turning this cell of sea into land would leave the sea in pieces."""
        grid, sea = self.grid, self.sea
        if not cell & possible_cut_cells(sea, grid.stride):
            return False
        beside = grid.border(cell) & sea
        return bool(beside & ~grid.flood(beside & -beside, sea ^ cell))

    def extend(self, cell: int) -> bool:
        """Give a cell of sea to the one island beside it.

        If that is illegal, change nothing and say False.
        """
        owners = self.clues_of(self.grid.grow(cell))
        if len(owners) != 1 or self.islands[owners[0]].bit_count() >= self.largest or self.splits_sea(cell):
            return False
        self.islands[owners[0]] |= cell
        self.land |= cell
        return True

    def shrink(self, cells: int) -> None:
        """Turn the cells into sea, except for clues, along with any land that this cuts off from its clue.

        If some of the new sea would be cut off from the rest, the whole island shrinks to its clue.
        """
        grid = self.grid
        for clue in self.clues_of(cells):
            island = self.islands[clue]
            kept = grid.flood(clue, island & ~cells)
            lost = island ^ kept
            cuts_off_sea = grid.flood(lost & grid.grow(self.sea), lost) != lost
            self.islands[clue] = clue if cuts_off_sea else kept
            self.land ^= island ^ self.islands[clue]

    def remove_island(self, clue: int) -> None:
        """Remove a clue's island and, under symmetry, the island of the opposite clue."""
        for counterpart in self.symmetric_cells(clue):
            self.land ^= self.islands.pop(counterpart)

    def add_island(self, cell: int) -> bool:
        """Start an island on the cell, and under symmetry on its opposite. Land in the way becomes sea."""
        return all(self._add_one_island(counterpart) for counterpart in self.symmetric_cells(cell))

    def move_clue(self, clue: int, cell: int) -> bool:
        """Move a clue within its island. The opposite clue moves too, and keeps its island if it can."""
        old, new = self.symmetric_cells(clue), self.symmetric_cells(cell)
        if len(old) != len(new):
            return False
        self.islands[cell] = self.islands.pop(clue)
        if len(old) == 1:
            return True
        island = self.islands[old[1]]
        if new[1] & self.sea & self.grid.grow(island):
            self.extend(new[1])
        island = self.islands.pop(old[1])
        if island & new[1]:
            self.islands[new[1]] = island
            return True
        self.land ^= island
        return self._add_one_island(new[1])

    def merge_islands(self, cell: int, random: Random) -> bool:
        """Turn a cell of sea into land, so that the islands beside it become one and keep one clue."""
        clues = self.clues_of(self.grid.grow(cell))
        if len(clues) < 2 or self.splits_sea(cell):
            return False
        kept = random.choice(clues)
        self.land |= cell
        self.islands[kept] = cell + sum(self.islands.pop(clue) for clue in clues)
        for counterpart in (
            counterpart for clue in clues if clue != kept for counterpart in self.symmetric_cells(clue)[1:]
        ):
            if counterpart == kept:
                return False
            self.land ^= self.islands.pop(counterpart, 0)
        return self.islands[kept].bit_count() <= self.largest

    def remove_pools(self, random: Random) -> bool:
        """Grow the islands into the pools for as long as they can. Returns True if no pool is left."""
        refused = 0
        while beside_land := (pools := self.pools) & self.grid.grow(self.land) & ~refused:
            cell = random_cell(beside_land, random)
            if not self.extend(cell):
                refused |= cell
        return not pools

    def _add_one_island(self, cell: int) -> bool:
        around = self.grid.grow(cell)
        self.shrink(around)
        if around & self.land or self.splits_sea(cell):
            return False
        self.islands[cell] = cell
        self.land |= cell
        return True
