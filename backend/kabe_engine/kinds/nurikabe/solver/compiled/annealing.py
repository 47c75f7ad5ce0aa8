"""The inner loop of the local search, which `local_search` explains."""

from math import exp
from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.arrays import Flags, Stack, filled

SEA: Final = -1
"""The owner of a cell that no unfinished island has."""
SIDES: Final = 0b01010101
LONGEST_WAY_ROUND: Final = 1_000
POOL_COST: Final = 5
SIZE_COST: Final = 10
"""These are the costs of a pool, and of each cell by which an island misses its size."""
MOST_SIZE_PULL: Final = 5
"""An island that is far from its size pays up to this much more for each cell, so it is served first."""


@final
class Annealing:
    """Which island owns each cell, and how many faults that leaves. Cells are indices in `FramedGrid`."""

    def __init__(self, stride: i64, solid: list[int], frame: list[int], movable: list[int]) -> None:
        cells = frame[-1] + 1
        self._stride: Final = stride
        self._ring: Final = vec[i64](
            [-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1]
        )
        self._random: Final = Random(0)
        self._movable: Final = vec[i64](movable)
        self._owner: Final = filled(cells, SEA)
        self._missing: Final = filled(cells, 0)
        self._is_counted: Final = filled(cells, 0)
        self._reaches: Final[list[bytes]] = []
        self._wanted: Final = filled(cells, 0)
        self._is_solid: Final = filled(cells, 0)
        self._land_around: Final = filled(cells + stride + 1, 0)
        self._frame_around: Final = filled(cells + stride + 1, 0)
        """Each codes which of a cell's eight neighbours are such, clockwise from north."""
        for cell in solid:
            self._toggle(self._land_around, cell)
        for cell in frame:
            self._toggle(self._frame_around, cell)
        self.faults: i64 = 0
        self._seen: Final = Flags(cells)
        self._flooded: Final = Stack(cells)
        self._chances: Final = vec[float]([0.0] * (5 * POOL_COST + SIZE_COST + MOST_SIZE_PULL + 1))

        # For each code taken as land: the pools that the cell would be in as sea, and the number of separate
        # runs of sea and of land round the cell that touch its sides.
        self._pools: Final = filled(256, 0)
        self._sea_runs: Final = filled(256, 0)
        self._land_runs: Final = filled(256, 0)
        code: i64
        side: i64
        for code in range(256):
            for side in range(0, 8, 2):
                corner = (code | code << 8) >> side & 7
                if not corner:
                    self._pools[code] += 1
                elif not corner & 1:
                    self._sea_runs[code] += 1
                elif corner != 7:
                    self._land_runs[code] += 1

    def add_island(self, size: i64, body: list[int], reach: bytes) -> None:
        """Add an island. Its size is negative for a `?`, and its reach has a bit for each cell."""
        island = len(self._reaches)
        self._reaches.append(reach)
        for cell in body:
            self._owner[cell] = island
        if size > 0:
            self._is_counted[island] = 1
            self._missing[island] = size - len(body)
            self.faults += size - len(body)

    def want(self, cell: i64) -> None:
        """Count it as a fault while no island has this cell."""
        self._wanted[cell] = 1
        self.faults += 1

    def taken(self) -> list[int]:
        """List the cells that have become land."""
        return [cell for cell in self._movable if self._owner[cell] != SEA]

    def run(self, flips: i64, temperature: float) -> i64:
        """Try so many flips, or stop at one that leaves no fault. Returns how many tries are left."""
        for cost in range(len(self._chances)):
            self._chances[cost] = exp(-float(cost) / float(SIZE_COST) / temperature)
        while flips > 0:
            flips -= 1
            if self._try_flip(self._movable[self._random.randrange(len(self._movable))]) and not self.faults:
                break
        return flips

    def _try_flip(self, cell: i64) -> bool:
        code = self._land_around[cell]
        if not code & SIDES:
            return False
        closed = code | self._frame_around[cell]
        island = self._owner[cell]
        growth: i64 = -1
        if island == SEA:
            island, growth = self._only_neighbour(cell), 1
            if island == SEA:
                return False
        elif not self._sea_runs[closed] or self._land_runs[code] != 1:
            return False
        change = -growth * (self._pools[closed] + self._wanted[cell])
        cost = change * POOL_COST
        if self._is_counted[island]:
            need = self._missing[island] * growth
            size_change: i64 = -1 if need > 0 else 1
            change += size_change
            cost += size_change * SIZE_COST + max(-MOST_SIZE_PULL, min(MOST_SIZE_PULL, 1 - 2 * need))
        if cost > 0 and self._random.random() > self._chances[cost]:
            return False
        if growth > 0 and not self._may_take(island, cell, self._sea_runs[closed]):
            return False
        self._owner[cell] = island if growth > 0 else SEA
        self._missing[island] -= growth
        self._toggle(self._land_around, cell)
        self.faults += change
        return True

    def _toggle(self, codes: vec[i64], cell: i64) -> None:
        self._is_solid[cell] ^= 1
        turn: i64
        for turn in range(8):
            codes[cell - self._ring[turn]] ^= 1 << turn

    def _only_neighbour(self, cell: i64) -> i64:
        """Return the one island that the cell touches, or SEA if there is not exactly one."""
        island: i64 = SEA
        turn: i64
        for turn in range(0, 8, 2):
            owner = self._owner[cell + self._ring[turn]]
            if SEA != owner != island:
                if island != SEA:
                    return SEA
                island = owner
        return island

    def _may_take(self, island: i64, cell: i64, sea_runs: i64) -> bool:
        if not self._reaches[island][cell >> 3] >> (cell & 7) & 1:
            return False
        return sea_runs < 2 or self._has_way_round(cell)

    def _has_way_round(self, cell: i64) -> bool:
        """Tell whether the sea beside the cell stays connected without it, by a way that is not too long."""
        flooded, seen = self._flooded, self._seen
        seen.clear()
        seen.add(cell)
        flooded.length = 0
        sides: i64 = 0
        turn: i64
        for turn in range(0, 8, 2):
            side = cell + self._ring[turn]
            if not self._is_solid[side]:
                sides += 1
                if sides == 1:
                    seen.add(side)
                    flooded.push(side)
        done: i64 = 0
        while done < flooded.length and done < LONGEST_WAY_ROUND:
            for turn in range(0, 8, 2):
                side = flooded.items[done] + self._ring[turn]
                if side == cell:
                    sides -= 1
                elif not self._is_solid[side] and not seen.has(side):
                    seen.add(side)
                    flooded.push(side)
            if not sides:
                return True
            done += 1
        return False
