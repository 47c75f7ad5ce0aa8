"""Operations on whole sets of cells that Nurikabe's techniques and its generator share."""

from collections.abc import Iterator

from kabe_engine.core.bits import BitGrid

Group = tuple[int, int]
"""A group is connected cells and their neighbourhood, which is those cells with all that touch them."""


def touching(grid: BitGrid, cells: int) -> tuple[int, int]:
    """Return the cells that touch at least one of `cells`, and those that touch at least two."""
    left, right, above, below = cells << 1, cells >> 1, cells << grid.stride, cells >> grid.stride
    across, along = left | right, above | below
    return (across | along) & grid.all, (across & along | left & right | above & below) & grid.all


def surroundings(grid: BitGrid, cells: int) -> int:
    """Return the cells and all that share a side or a corner with them."""
    row = (cells | cells << 1 | cells >> 1) & grid.all
    return (row | row << grid.stride | row >> grid.stride) & grid.all


def possible_cut_cells(cells: int, stride: int) -> int:
    """Return the members whose neighbours are not all joined round them. Only these can split the set."""
    north, south, west, east = cells << stride, cells >> stride, cells << 1, cells >> 1
    # Going clockwise round a cell, each run of joined neighbours ends at one of the four sides.
    first = north & ~(east & north >> 1)
    second = east & ~(south & south >> 1)
    third = south & ~(west & south << 1)
    fourth = west & ~(north & north << 1)
    return cells & ((first | second) & (third | fourth) | first & second | third & fourth)


def merged(grid: BitGrid, groups: list[int], added: int) -> Iterator[Group]:
    """Yield the groups that are formed when cells are added to the `groups` that they touch."""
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


def layers(grid: BitGrid, seed: int, within: int, steps: int, target: int = 0) -> list[int]:
    """List the cells within 0, 1, 2... steps of the seed. Stop early at the target, or when nothing is
    left.
    """
    stride = grid.stride
    found = [seed]
    for _ in range(steps):
        grown = seed | (seed << 1 | seed >> 1 | seed << stride | seed >> stride) & within
        if grown == seed:
            break
        seed = grown
        found.append(seed)
        if seed & target:
            break
    return found


class LandChains:
    """A chain is land that is joined by sides or corners, so that the sea cannot cross it.

    The frame round the board counts as land. Sets are shifted up inside this class, to leave space for the
    frame's top row.
    """

    def __init__(self, grid: BitGrid, land: int, earlier: "LandChains | None") -> None:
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
    def closing_cells(self) -> int:
        """Return the cells where land would close a loop, and so part its inside from its outside."""
        closing_cells = 0
        for _, _, closing in self._chains:
            closing_cells |= closing
        return closing_cells >> self._shift & ~self.land

    def _add(self, rest: int) -> None:
        """Add new land, merging the chains that it touches."""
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
