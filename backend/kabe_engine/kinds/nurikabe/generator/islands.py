"""A solved Nurikabe as a set of islands, and the changes that keep it legal."""

from random import Random
from typing import Self

from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.generator.clue_plan import random_cell
from kabe_engine.kinds.nurikabe.generator.style import Style
from kabe_engine.kinds.nurikabe.techniques.geometry import possible_cut_cells, surroundings


class Islands:
    """Islands that do not touch, in one connected sea, which may still have pools.

    Cells are bit sets, and a clue's number is simply the size of its island. A change that returns False may
    have been half made, so try changes on a copy.
    """

    def __init__(self, style: Style) -> None:
        self.style = style
        self.plan = style.plan
        self.grid = style.plan.grid
        self.islands: dict[int, int] = {}
        """The cells of each island, by the cell of its clue."""
        self.land = 0

    def copy(self) -> Self:
        copy = type(self)(self.style)
        copy.islands = self.islands.copy()
        copy.land = self.land
        return copy

    @property
    def sea(self) -> int:
        return self.grid.all ^ self.land

    @property
    def pools(self) -> int:
        """The cells that belong to a pool."""
        return square_cells(self.grid, squares_within(self.grid, self.sea))

    def clues_of(self, cells: int) -> list[int]:
        """List the clue cells of the islands that hold any of the given cells."""
        return [clue for clue, island in self.islands.items() if island & cells]

    def differences(self, other: "Islands") -> int:
        """Return the cells of the islands that are in only one of the two drafts."""
        cells = 0
        for _, island in self.islands.items() ^ other.islands.items():
            cells |= island
        return cells

    def land_near_changes(self, other: "Islands") -> int:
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
        if len(owners) != 1 or self._is_full(owners[0]) or self.splits_sea(cell):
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

    def remove_island(self, clue: int) -> bool:
        """Remove a clue's island, and under symmetry those of its images."""
        if clue & self.plan.pinned:
            return False
        for image in self.plan.images[clue]:
            self.land ^= self.islands.pop(image, 0)
        return True

    def add_island(self, cell: int) -> bool:
        """Start an island on the cell, and under symmetry on its images. Land in the way becomes sea."""
        images = dict.fromkeys(self.plan.images[cell])
        return bool(cell & self.plan.sites) and all(map(self._add_one_island, images))

    def move_clue(self, clue: int, cell: int) -> bool:
        """Move a clue within its island. Its images move too, and keep their islands if they can."""
        moves = dict(zip(self.plan.images[clue], self.plan.images[cell], strict=True))
        if clue & self.plan.pinned or not cell & self.plan.sites:
            return False
        if not len(moves) == len(set(moves.values())) == len(set(self.plan.images[cell])):
            return False
        return all(self._move_one_clue(old, new) for old, new in moves.items())

    def merge_islands(self, cell: int, random: Random) -> bool:
        """Turn a cell of sea into land, so that the islands beside it become one and keep one clue."""
        clues = self.clues_of(self.grid.grow(cell))
        if len(clues) < 2 or self.splits_sea(cell):
            return False
        kept = random.choice(clues)
        merged = cell + sum(self.islands[clue] for clue in clues)
        if not all(self.remove_island(clue) for clue in clues if clue != kept) or kept not in self.islands:
            return False
        self.islands[kept] = merged
        self.land |= merged
        return merged.bit_count() <= self.style.size_limit(kept)

    def fill_out(self, random: Random) -> None:
        """Grow each island whose size the theme forbids, as far as it can, towards the next allowed size."""
        if not (self.plan.values or self.plan.numbers):
            return
        for clue in self.islands:
            refused = 0
            while self.style.is_short(clue, self.islands[clue].bit_count()):
                island = self.islands[clue]
                if not (free := self.grid.border(island) & ~self.grid.grow(self.land ^ island) & ~refused):
                    break
                if not self.extend(cell := random_cell(free, random)):
                    refused |= cell

    def remove_pools(self, random: Random) -> bool:
        """Grow the islands into the pools for as long as they can. Returns True if no pool is left."""
        refused = 0
        while beside_land := (pools := self.pools) & self.grid.grow(self.land) & ~refused:
            cell = random_cell(beside_land, random)
            if not self.extend(cell):
                refused |= cell
        return not pools

    def _is_full(self, clue: int) -> bool:
        return self.islands[clue].bit_count() >= self.style.size_limit(clue)

    def _move_one_clue(self, old: int, new: int) -> bool:
        if new & self.sea & self.grid.grow(self.islands[old]):
            self.extend(new)
        island = self.islands.pop(old)
        if island & new:
            self.islands[new] = island
            return True
        self.land ^= island
        return self._add_one_island(new)

    def _add_one_island(self, cell: int) -> bool:
        around = self.grid.grow(cell)
        self.shrink(around)
        if around & self.land or self.splits_sea(cell):
            return False
        self.islands[cell] = cell
        self.land |= cell
        return True
