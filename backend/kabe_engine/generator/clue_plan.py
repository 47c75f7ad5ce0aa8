"""Where a draft's clues may stand and what they may say, as bit sets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Self

from kabe_engine.core.bits import BitGrid, single_bits
from kabe_engine.generator.theme import Theme
from kabe_rules.model.grid import grid_of
from kabe_rules.model.symmetry import source_cells

MOST_CELLS_TO_SKIP = 24


def random_cell(cells: int, random: Random) -> int:
    """Pick one cell of a set, and return it as a set of its own."""
    count = cells.bit_count()
    if count > MOST_CELLS_TO_SKIP:
        # Guessing is quicker than listing, as it soon meets a member of so large a set.
        while not (cell := 1 << int(random.random() * cells.bit_length())) & cells:
            pass
        return cell
    for _ in range(int(random.random() * count)):
        cells &= cells - 1
    return cells & -cells


def rim_of(grid: BitGrid, cells: int) -> int:
    """Return the cells of a set that lack one of their four neighbours in it."""
    return cells & ~(cells << 1 & cells >> 1 & cells << grid.stride & cells >> grid.stride)


@lru_cache(maxsize=32)
def corners_of(grid: BitGrid) -> int:
    return grid.bits((0, grid.width - 1, grid.width * (grid.height - 1), grid.width * grid.height - 1))


@lru_cache(maxsize=32)
def images_under(grid: BitGrid, motions: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    """Map each cell to itself and the cell that each motion brings onto it, in that order."""
    sources = [source_cells(grid_of(grid.width, grid.height), motion) for motion in (0, *motions)]
    return {grid.bit(cells[0]): tuple(map(grid.bit, cells)) for cells in zip(*sources, strict=True)}


@dataclass(frozen=True)
class CluePlan:
    """The demands on a draft's clues, whether a setter's theme or a style makes them."""

    grid: BitGrid
    sites: int
    """The cells that may have a clue."""
    pinned: int
    """The cells that must have one."""
    numbers: Mapping[int, int]
    """The number that each of some pinned cells must show."""
    values: frozenset[int]
    """The numbers that clues may take. If it is empty, they may take any."""
    images: Mapping[int, tuple[int, ...]]
    """For each cell, these are the cells that have a clue whenever it has one. The cell comes first."""

    @classmethod
    def of(cls, theme: Theme, grid: BitGrid) -> Self:
        return cls(
            grid,
            sites=grid.bits(theme.positions) or grid.all,
            pinned=grid.bits(theme.required_cells(grid_of(grid.width, grid.height))),
            numbers={grid.bit(cell): number for cell, number in theme.clues.items()},
            values=theme.values,
            images=images_under(grid, theme.motions),
        )

    @property
    def has_free_sites(self) -> bool:
        return self.sites != self.pinned

    def with_symmetry(self, motions: tuple[int, ...]) -> Self:
        """Add a symmetry, before any cell is pinned. The motions must be all that it has."""
        return replace(self, images=images_under(self.grid, motions))

    def with_pinned(self, cells: int) -> Self:
        return replace(self, pinned=self.pinned | self.with_images(cells))

    def with_images(self, cells: int) -> int:
        """Return the cells together with all on which symmetry then demands a clue."""
        for cell in single_bits(cells):
            for image in self.images[cell]:
                cells |= image
        return cells
