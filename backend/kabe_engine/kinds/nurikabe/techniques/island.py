"""An island in the making, and where it can still go."""

from kabe_engine.core.bits import BitGrid
from kabe_engine.kinds.nurikabe.techniques.geometry import Group, layers, possible_cut_cells
from kabe_rules import UNKNOWN

# The limits of a listing. Neither count changes if the board is turned, or grows as marks are made.
MAX_LISTED_CHOICE = 24
MAX_PARTIAL_SHAPES = 600

MAX_ROUTE = 60
"""Nothing is claimed about the way to a goal that lies further off."""


def reach_of(grid: BitGrid, cells: int, need: int, free: int, strays: list[Group], shores: int) -> int:
    """All that an island can get to by adding at most `need` cells of `free`.

    To touch a stray is to take all of it, so a stray's halo stays shut until its cells are paid
    for. `shores` is the union of those halos.
    """
    stride = grid.stride
    unmet = shut = shores
    owed: list[tuple[int, int, int]] = []
    for spent in range(1, need + 1):
        step = (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & free
        if step & unmet:
            owed += [(spent + s.bit_count(), s | halo & step, halo) for s, halo in strays if halo & step]
            strays = [stray for stray in strays if not stray[1] & step]
            unmet = 0
            for _, halo in strays:
                unmet |= halo
        grown = cells | step & ~shut
        if owed:
            shut, paid = unmet, 0
            for due, gain, halo in owed:
                if due == spent:
                    paid |= gain
                else:
                    shut |= halo
            if paid:
                grown |= paid & ~shut
                owed = [debt for debt in owed if debt[0] != spent]
        elif grown == cells:
            break
        cells = grown
    return cells


class Island:
    """Known land that holds a clue.

    Positions share an island for as long as its reach and the land in it stay the same, so what
    is worked out here is worked out once.
    """

    __slots__ = (
        "_bottlenecks",
        "_is_listed",
        "_outward",
        "_rooms",
        "_routes",
        "_shapes",
        "_zones",
        "cells",
        "clue",
        "grid",
        "halo",
        "horizon",
        "land",
        "must_grow",
        "need",
        "reach",
        "size",
    )

    def __init__(self, grid: BitGrid, clue: int, size: int, group: Group, reach: int, land: int) -> None:
        self.grid = grid
        self.clue = clue
        self.size = size
        self.cells, self.halo = group
        self.need = need_of(grid, size, self.cells)
        self.must_grow = size != UNKNOWN and self.need > 0
        self.reach = reach
        self.land = land & reach
        self.horizon = grid.grow(reach)
        """Marks outside these cells cannot change the reach."""
        self._rooms: dict[int, int] = {}
        self._routes: dict[tuple[int, int, int], int | None] = {}
        self._zones: dict[tuple[int, int, int], int] = {}
        self._outward: list[int] = []
        self._bottlenecks: int | None = None
        self._shapes: list[int] | None = None
        self._is_listed = False

    @property
    def choice(self) -> int:
        """How many undecided cells are in reach."""
        return (self.reach ^ self.land).bit_count()

    def room(self, without: int = 0) -> int:
        """The nearest cells that are enough for the island, or all that it has if they are too few."""
        room = self._rooms.get(without)
        if room is None:
            room, within, stride = self.cells, self.reach & ~without, self.grid.stride
            while room.bit_count() < self.size:
                grown = room | (room << 1 | room >> 1 | room << stride | room >> stride) & within
                if grown == room:
                    break
                room = grown
            self._rooms[without] = room
        return room

    def fits_without(self, cells: int) -> bool:
        return self.room(cells).bit_count() >= self.size

    def bottlenecks(self) -> int:
        """The undecided cells that cut the island off from room that it cannot do without."""
        if self._bottlenecks is None:
            self._bottlenecks = 0
            suspects = self.room() & ~self.land & possible_cut_cells(self.reach, self.grid.stride)
            while suspects:
                cell = suspects & -suspects
                if self.fits_without(cell):
                    suspects &= self.room(cell)
                else:
                    self._bottlenecks |= cell
                    suspects ^= cell
        return self._bottlenecks

    def route(self, goal: int, stray: int = 0) -> int | None:
        """The cells on every way to one of `goal` that leaves enough for `stray`; None if there is none."""
        key = _key(goal, stray)
        if key not in self._routes:
            self._routes[key] = self._route(goal, self.need - stray.bit_count())
        return self._routes[key]

    def _route(self, goal: int, steps: int) -> int | None:
        grid = self.grid
        if not self._outward:
            self._outward = layers(grid, self.cells, self.reach, min(self.need, MAX_ROUTE))
        outward = self._outward
        if not outward[-1] & goal:
            return 0 if steps > MAX_ROUTE else None
        distance = next(far for far, cells in enumerate(outward) if cells & goal)
        if distance > steps:
            return None
        # A cell on every way is on every shortest way, so it is the only one at its distance.
        route, front = 0, outward[distance] & goal
        for nearer in reversed(outward[:distance]):
            alone = front.bit_count() == 1
            if alone and not layers(grid, self.cells, self.reach ^ front, steps, goal)[-1] & goal:
                route |= front
            front = grid.grow(front) & nearer
        return route

    def reach_via(self, goal: int, stray: int = 0) -> int:
        """What is left of the reach if the island must also hold one of `goal`, and all of `stray`."""
        key = _key(goal, stray)
        if key not in self._zones:
            self._zones[key] = self._reach_via(goal, stray)
        return self._zones[key]

    def _reach_via(self, goal: int, stray: int) -> int:
        grid, reach, steps = self.grid, self.reach, self.need - stray.bit_count()
        outward = layers(grid, self.cells, reach, steps)
        inward = layers(grid, goal & reach, reach, steps)
        shortest = next((far for far, cells in enumerate(outward) if cells & goal), None)
        if shortest is None:
            return self.cells
        # The way to a cell forks off the way to the goal: at the island, the stray, or a cell between.
        zone = 0
        for spent in range(shortest, steps + 1):
            zone = grid.grow(zone) & reach | self.cells | stray
            for far in range(max(0, spent - len(inward) + 1), min(spent + 1, len(outward))):
                zone |= outward[far] & inward[spent - far]
            if zone == reach:
                break
        return zone

    def shapes(self) -> list[int] | None:
        """Every full-size shape that touches no land outside itself; None if there are too many to list."""
        if not self._is_listed:
            self._shapes, self._is_listed = self._list_shapes(), True
        return self._shapes

    def _list_shapes(self) -> list[int] | None:
        if self.choice > MAX_LISTED_CHOICE:
            return None
        grid, size, stride = self.grid, self.size, self.grid.stride
        strays = self.land ^ self.cells
        shores = grid.grow(strays)
        shapes = []
        budget = MAX_PARTIAL_SHAPES
        stack = [(self.cells, self.reach & ~self.land)]
        while stack:
            shape, free = stack.pop()
            exits = (shape << 1 | shape >> 1 | shape << stride | shape >> stride) & free
            while exits:
                cell = exits & -exits
                exits ^= cell
                # Later branches leave this cell out, so no shape is met twice.
                free ^= cell
                grown = shape | (grid.flood(cell, strays) if cell & shores else cell)
                count = grown.bit_count()
                if count < size:
                    stack.append((grown, free))
                elif count == size:
                    shapes.append(grown)
                budget -= count <= size
            if budget < 0:
                return None
        return shapes


def need_of(grid: BitGrid, size: int, cells: int) -> int:
    """How many more cells an island may take. A `?` may take the whole board."""
    return (grid.width * grid.height if size == UNKNOWN else size) - cells.bit_count()


def _key(goal: int, stray: int) -> tuple[int, int, int]:
    """A set hashes the same when shifted by 61 bits, so on a large board its place must be added."""
    return goal.bit_length(), goal, stray
