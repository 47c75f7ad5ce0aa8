"""Whole-board bit tricks that the techniques share."""

from collections.abc import Iterator

from kabe_engine.core.bits import BitGrid

Group = tuple[int, int]
"""Connected cells, and their halo: the cells themselves with all that touch them."""


def touching(grid: BitGrid, cells: int) -> tuple[int, int]:
    """The cells that touch at least one of `cells`, and those that touch at least two."""
    left, right, above, below = cells << 1, cells >> 1, cells << grid.stride, cells >> grid.stride
    across, along = left | right, above | below
    return (across | along) & grid.all, (across & along | left & right | above & below) & grid.all


def surroundings(grid: BitGrid, cells: int) -> int:
    """The cells and all that share a side or a corner with them."""
    row = (cells | cells << 1 | cells >> 1) & grid.all
    return (row | row << grid.stride | row >> grid.stride) & grid.all


def possible_cut_cells(cells: int, stride: int) -> int:
    """The members whose neighbours are not all joined round them. Only these can cut the set in two."""
    north, south, west, east = cells << stride, cells >> stride, cells << 1, cells >> 1
    # Going clockwise round a cell, each run of joined neighbours ends at one of the four sides.
    first = north & ~(east & north >> 1)
    second = east & ~(south & south >> 1)
    third = south & ~(west & south << 1)
    fourth = west & ~(north & north << 1)
    return cells & ((first | second) & (third | fourth) | first & second | third & fourth)


def merged(grid: BitGrid, groups: list[int], added: int) -> Iterator[Group]:
    """The groups that come of adding cells to the `groups` that they touch."""
    rest = added
    for cells in groups:
        rest |= cells
    # Flooding from a whole group, largest first, takes few passes however long that group is.
    for seed in sorted(groups, key=int.bit_count, reverse=True):
        if seed & rest:
            cells = grid.flood(seed, rest)
            rest ^= cells
            yield cells, grid.grow(cells)
    for cells in grid.components(rest):
        yield cells, grid.grow(cells)


def layers(grid: BitGrid, seed: int, within: int, steps: int, goal: int = 0) -> list[int]:
    """The cells within 0, 1, 2... steps of the seed. It ends early at the goal, or if nothing is left."""
    stride = grid.stride
    found = [seed]
    for _ in range(steps):
        grown = seed | (seed << 1 | seed >> 1 | seed << stride | seed >> stride) & within
        if grown == seed:
            break
        seed = grown
        found.append(seed)
        if seed & goal:
            break
    return found


class Barriers:
    """Land that is joined by sides or corners, which the sea cannot cross. The frame counts as land.

    Sets are shifted up inside this class, to make room for the frame's top row.
    """

    def __init__(self, grid: BitGrid, land: int, earlier: "Barriers | None") -> None:
        self._stride = stride = grid.stride
        self._shift = shift = stride + 1
        self._framed = (1 << (grid.height + 2) * stride + 1) - 1
        self.land = land
        # A chain is its cells, the same with all round them, and the cells where it could close a loop.
        if earlier is None:
            frame = self._framed ^ grid.all << shift
            self._chains: list[tuple[int, int, int]] = [self._chain(frame)]
            self._add(land << shift)
        else:
            self._chains = earlier._chains
            self._add((land ^ earlier.land) << shift)

    @property
    def gaps(self) -> int:
        """The cells where land would close a loop, and so part what is inside from what is outside."""
        gaps = 0
        for _, _, closing in self._chains:
            gaps |= closing
        return gaps >> self._shift & ~self.land

    def _add(self, rest: int) -> None:
        touched = [cells for cells, around, _ in self._chains if around & rest]
        self._chains = [chain for chain in self._chains if not chain[1] & rest]
        for cells in touched:
            rest |= cells
        touched.sort(key=int.bit_count)
        while rest:
            cells = touched.pop() & rest if touched else rest & -rest
            if cells:
                while (grown := self._around(cells) & rest) != cells:
                    cells = grown
                rest ^= cells
                self._chains.append(self._chain(cells))

    def _around(self, cells: int) -> int:
        row = cells | cells << 1 | cells >> 1
        return row | row << self._stride | row >> self._stride

    def _chain(self, cells: int) -> tuple[int, int, int]:
        return cells, self._around(cells), possible_cut_cells(self._framed ^ cells, self._stride)
