"""A solved board with its clues' places, and the edits that keep it legal."""

import math
from random import Random

from kabe_engine.core.bits import BitGrid, bit_indices
from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.kinds.nurikabe.techniques.geometry import possible_cut_cells, surroundings
from kabe_rules.kinds.nurikabe.puzzle import Nurikabe


def any_cell(cells: int, random: Random) -> int:
    return 1 << random.choice(bit_indices(cells))


class Layout:
    """Islands that do not touch, in one sea. Only pools may be left to mend.

    An edit that returns False may have been half made, so edits are tried on a copy.
    """

    def __init__(self, grid: BitGrid, symmetric: bool, largest: int) -> None:
        self.grid = grid
        self.symmetric = symmetric
        self.largest = largest
        """No island grows beyond this size."""
        self.islands: dict[int, int] = {}
        """The cells of each island, by the cell of its clue."""
        self.land = 0

    def copy(self) -> "Layout":
        copy = Layout(self.grid, self.symmetric, self.largest)
        copy.islands = self.islands.copy()
        copy.land = self.land
        return copy

    @property
    def side(self) -> int:
        """That of a square of about the board's area."""
        return math.isqrt(self.grid.width * self.grid.height)

    @property
    def sea(self) -> int:
        return self.grid.all ^ self.land

    @property
    def pools(self) -> int:
        """Every cell of a 2x2 square of sea."""
        return square_cells(self.grid, squares_within(self.grid, self.sea))

    def puzzle(self) -> Nurikabe:
        grid = self.grid
        clues = [0] * (grid.width * grid.height)
        for clue, cells in self.islands.items():
            index = clue.bit_length() - 1
            clues[index - index // grid.stride] = cells.bit_count()
        return Nurikabe(grid.width, grid.height, clues)

    def clues_of(self, cells: int) -> list[int]:
        """The clues of the islands that hold any of the cells."""
        return [clue for clue, island in self.islands.items() if island & cells]

    def opposite(self, cell: int) -> int:
        """Where a half turn takes the cell."""
        return 1 << self.grid.all.bit_length() - cell.bit_length()

    def twins(self, cell: int) -> list[int]:
        """The cells that must hold a clue if this one does, itself first."""
        opposite = self.opposite(cell)
        return [cell, opposite] if self.symmetric and opposite != cell else [cell]

    def differences(self, other: "Layout") -> int:
        """The cells of the islands that are not in both layouts."""
        cells = 0
        for _, island in self.islands.items() ^ other.islands.items():
            cells |= island
        return cells

    def land_near_changes(self, other: "Layout") -> int:
        """The islands that are new since the other layout, or near enough to have more room or less."""
        near = surroundings(self.grid, self.grid.grow(self.differences(other)))
        return self.grid.flood(near & self.land, self.land)

    def parts_sea(self, cell: int) -> bool:
        """Whether land on this cell of sea would leave the sea in pieces."""
        grid, sea = self.grid, self.sea
        if not cell & possible_cut_cells(sea, grid.stride):
            return False
        beside = grid.border(cell) & sea
        return bool(beside & ~grid.flood(beside & -beside, sea ^ cell))

    def extend(self, cell: int) -> bool:
        """Give a cell of sea to the one island beside it. Nothing changes if it cannot be done."""
        owners = self.clues_of(self.grid.grow(cell))
        if len(owners) != 1 or self.islands[owners[0]].bit_count() >= self.largest or self.parts_sea(cell):
            return False
        self.islands[owners[0]] |= cell
        self.land |= cell
        return True

    def erode(self, cells: int) -> None:
        """Let the sea take the cells, except for clues, and the land that this cuts off from its clue."""
        grid = self.grid
        for clue in self.clues_of(cells):
            island = self.islands[clue]
            kept = grid.flood(clue, island & ~cells)
            lost = island ^ kept
            leaves_lake = grid.flood(lost & grid.grow(self.sea), lost) != lost
            self.islands[clue] = clue if leaves_lake else kept
            self.land ^= island ^ self.islands[clue]

    def sink(self, clue: int) -> None:
        """Remove an island, and its twin's."""
        for twin in self.twins(clue):
            self.land ^= self.islands.pop(twin)

    def plant(self, cell: int) -> bool:
        """Start an island on the cell, and one on its twin, pushing back the land that is in the way."""
        return all(self._plant_one(twin) for twin in self.twins(cell))

    def move_clue(self, clue: int, cell: int) -> bool:
        """Move a clue within its island. Its twin follows, and takes its island along if it can."""
        old, new = self.twins(clue), self.twins(cell)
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
        return self._plant_one(new[1])

    def join(self, cell: int, random: Random) -> bool:
        """Make one island of all that a cell of sea touches, with one of their clues."""
        clues = self.clues_of(self.grid.grow(cell))
        if len(clues) < 2 or self.parts_sea(cell):
            return False
        kept = random.choice(clues)
        self.land |= cell
        self.islands[kept] = cell + sum(self.islands.pop(clue) for clue in clues)
        for twin in (twin for clue in clues if clue != kept for twin in self.twins(clue)[1:]):
            if twin == kept:
                return False
            self.land ^= self.islands.pop(twin, 0)
        return self.islands[kept].bit_count() <= self.largest

    def drain(self, random: Random) -> bool:
        """Grow the islands into the pools for as long as they can. Whether no pool is left."""
        refused = 0
        while shore := (pools := self.pools) & self.grid.grow(self.land) & ~refused:
            cell = any_cell(shore, random)
            if not self.extend(cell):
                refused |= cell
        return not pools

    def _plant_one(self, cell: int) -> bool:
        around = self.grid.grow(cell)
        self.erode(around)
        if around & self.land or self.parts_sea(cell):
            return False
        self.islands[cell] = cell
        self.land |= cell
        return True
