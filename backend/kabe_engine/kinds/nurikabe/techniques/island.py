"""An island that is partly known, and the cells to which it can still grow."""

from kabe_engine.core.bits import BitGrid
from kabe_engine.kinds.nurikabe.techniques.geometry import Group, layers, possible_cut_cells
from kabe_engine.logic.technique import MOST_CASES, MOST_PARTIAL_SHAPES
from kabe_rules import UNKNOWN

MAX_ROUTE = 60
"""Nothing is claimed about the way to a target that lies further off."""
LONGEST_DETOUR = 4
"""Going round a cell by its eight neighbours makes a way at most this much longer."""


def reach_of(
    grid: BitGrid, cells: int, need: int, free: int, unclued_groups: list[Group], unclued_land_borders: int
) -> int:
    """Return all the cells that an island can get to by adding at most `need` cells of `free`.

    An island that touches unclued land must take all of it. So the cells beside such land stay closed until
    the island has had enough steps to take that land too.
    """
    stride = grid.stride
    unmet = closed = unclued_land_borders
    # For each group that has been met: the step at which it is taken, what that gains, and its neighbourhood.
    pending: list[tuple[int, int, int]] = []
    for spent in range(1, need + 1):
        step = (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & free
        if step & unmet:
            pending += [
                (spent + s.bit_count(), s | neighbourhood & step, neighbourhood)
                for s, neighbourhood in unclued_groups
                if neighbourhood & step
            ]
            unclued_groups = [unclued for unclued in unclued_groups if not unclued[1] & step]
            unmet = 0
            for _, neighbourhood in unclued_groups:
                unmet |= neighbourhood
        grown = cells | step & ~closed
        if pending:
            closed, gained = unmet, 0
            for due, gain, neighbourhood in pending:
                if due == spent:
                    gained |= gain
                else:
                    closed |= neighbourhood
            if gained:
                grown |= gained & ~closed
                pending = [entry for entry in pending if entry[0] != spent]
        elif grown == cells:
            break
        cells = grown
    return cells


class Island:
    """An island is a group of known land that holds a clue.

    Positions share an island for as long as its reach and the land in it stay the same, so what is worked
    out here is worked out once.
    """

    __slots__ = (
        "_bottlenecks",
        "_layers_outward",
        "_layers_without",
        "_reaches_via",
        "_routes",
        "_shapes",
        "_spaces",
        "cells",
        "clue",
        "grid",
        "land",
        "must_grow",
        "need",
        "neighbourhood",
        "reach",
        "reach_neighbourhood",
        "size",
    )

    def __init__(self, grid: BitGrid, clue: int, size: int, group: Group, reach: int, land: int) -> None:
        self.grid = grid
        self.clue = clue
        self.size = size
        self.cells, self.neighbourhood = group
        self.need = need_of(grid, size, self.cells)
        self.must_grow = size != UNKNOWN and self.need > 0
        self.reach = reach
        self.land = land & reach
        self.reach_neighbourhood = grid.grow(reach)
        """Marks outside these cells cannot change the reach."""
        self._spaces: dict[int, int] = {}
        self._routes: dict[tuple[int, int, int], int | None] = {}
        self._reaches_via: dict[tuple[int, int, int], int] = {}
        self._layers_outward: list[int] = []
        self._bottlenecks: int | None = None
        self._shapes: dict[int, list[int] | None] = {}
        self._layers_without: dict[int, list[int]] = {}

    def space(self, without: int = 0) -> int:
        """Return the nearest cells that are enough for the island, or all it can get if they are too few."""
        space = self._spaces.get(without)
        if space is None:
            space, within, stride = self.cells, self.reach & ~without, self.grid.stride
            while space.bit_count() < self.size:
                grown = space | (space << 1 | space >> 1 | space << stride | space >> stride) & within
                if grown == space:
                    break
                space = grown
            self._spaces[without] = space
        return space

    def fits_without(self, cells: int) -> bool:
        """Tell whether the island still has enough space if it may not use these cells."""
        return self.space(cells).bit_count() >= self.size

    def bottlenecks(self) -> int:
        """Return the undecided cells that are the only way to space that the island cannot do without."""
        if self._bottlenecks is None:
            self._bottlenecks = 0
            suspects = self.space() & ~self.land & possible_cut_cells(self.reach, self.grid.stride)
            while suspects:
                cell = suspects & -suspects
                if self.fits_without(cell):
                    suspects &= self.space(cell)
                else:
                    self._bottlenecks |= cell
                    suspects ^= cell
        return self._bottlenecks

    def route(self, target: int, unclued: int = 0) -> int | None:
        """Return the cells that lie on every way to a cell of `target`, or None if there is no way.

        A way counts only if it leaves the island enough cells to take in all of `unclued`.
        """
        key = _key(target, unclued)
        if key not in self._routes:
            self._routes[key] = self._route(target, self.need - unclued.bit_count())
        return self._routes[key]

    def _route(self, target: int, steps: int) -> int | None:
        grid = self.grid
        outward = self._outward()
        if not outward[-1] & target:
            return 0 if steps > MAX_ROUTE else None
        distance = next(far for far, cells in enumerate(outward) if cells & target)
        if distance > steps:
            return None
        # A cell on every way is on every shortest way, so it is the only one at its distance.
        route, front = 0, outward[distance] & target
        suspects = self.reach
        if steps - distance >= LONGEST_DETOUR:
            suspects = target | possible_cut_cells(self.reach, grid.stride)
        for nearer in reversed(outward[:distance]):
            if front & suspects and front.bit_count() == 1 and not self._reach_without(front, steps) & target:
                route |= front
            front = grid.grow(front) & nearer
        return route

    def _outward(self) -> list[int]:
        if not self._layers_outward:
            self._layers_outward = layers(self.grid, self.cells, self.reach, min(self.need, MAX_ROUTE))
        return self._layers_outward

    def _reach_without(self, cell: int, steps: int) -> int:
        """Return the cells within so many steps, if the island may not use this one."""
        index = cell.bit_length()
        if index not in self._layers_without:
            self._layers_without[index] = layers(self.grid, self.cells, self.reach ^ cell, self.need)
        return self._layers_without[index][: steps + 1][-1]

    def reach_via(self, target: int, unclued: int = 0) -> int:
        """Return the reach that is left if the island must hold a cell of `target` and all of `unclued`."""
        key = _key(target, unclued)
        if key not in self._reaches_via:
            self._reaches_via[key] = self._reach_via(target, unclued)
        return self._reaches_via[key]

    def _reach_via(self, target: int, unclued: int) -> int:
        grid, reach, steps = self.grid, self.reach, self.need - unclued.bit_count()
        outward = self._outward()[: max(steps, 0) + 1]
        shortest = next((far for far, cells in enumerate(outward) if cells & target), None)
        if shortest is None:
            return self.cells
        if outward[: steps - shortest + 1][-1] == reach:
            return reach
        inward = layers(grid, target & reach, reach, steps)
        # The way to a cell forks off the way to the target: at the island, the unclued, or a cell between.
        reached = 0
        for spent in range(shortest, steps + 1):
            reached = grid.grow(reached) & reach | self.cells | unclued
            for far in range(max(0, spent - len(inward) + 1), min(spent + 1, len(outward))):
                reached |= outward[far] & inward[spent - far]
            if reached == reach:
                break
        return reached

    def ways_to(self, target: int, unclued: int = 0) -> int:
        """Return the cells that lie on some way to the target, if the island must take all of `unclued`."""
        steps = self.need - unclued.bit_count()
        outward = layers(self.grid, self.cells, self.reach, steps)
        inward = layers(self.grid, target & self.reach, self.reach, steps)
        ways = 0
        for far, cells in enumerate(outward):
            ways |= cells & inward[: steps - far + 1][-1]
        return ways

    def few_shapes(self, target: int = 0) -> list[int] | None:
        """List the island's finished shapes, or those with a cell of `target`, unless there are many."""
        if target not in self._shapes:
            self._shapes[target] = self._few_shapes(target)
        return self._shapes[target]

    def _few_shapes(self, target: int) -> list[int] | None:
        grid, size, stride = self.grid, self.size, self.grid.stride
        unclued = self.land ^ self.cells
        beside_unclued = grid.grow(unclued)
        near_target = layers(grid, target & self.reach, self.reach, self.need) if target else [self.reach]
        shapes = []
        tries = 0
        stack = [(self.cells, self.reach & ~self.land)]
        while stack:
            shape, free = stack.pop()
            exits = (shape << 1 | shape >> 1 | shape << stride | shape >> stride) & free
            while exits:
                cell = exits & -exits
                exits ^= cell
                # Later branches leave this cell out, so no shape is met twice.
                free ^= cell
                grown = shape | (grid.flood(cell, unclued) if cell & beside_unclued else cell)
                need = size - grown.bit_count()
                if need >= 0 and grown & near_target[: need + 1][-1]:
                    tries += 1
                    if need:
                        stack.append((grown, free))
                    else:
                        shapes.append(grown)
            if tries > MOST_PARTIAL_SHAPES or len(shapes) > MOST_CASES:
                return None
        return shapes


def need_of(grid: BitGrid, size: int, cells: int) -> int:
    """Count how many more cells an island may take. A `?` may take the whole board."""
    return (grid.width * grid.height if size == UNKNOWN else size) - cells.bit_count()


def _key(target: int, unclued: int) -> tuple[int, int, int]:
    """Make a cache key. A set hashes the same when shifted by 61 bits, so the key adds where it lies."""
    return target.bit_length(), target, unclued
