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
CERTAIN: Final = 1 << 30
POOL_COST: Final = 5
MISSING_COST: Final = 10
EXCESS_COST: Final = 5
"""These are the costs of a pool, and of each cell that an island lacks or has too many."""
MOST_COST: Final = 100


def size_cost(missing: i64) -> i64:
    """Each of the first missing cells costs more than the last, so the neediest island is served first."""
    if missing < 0:
        return -missing * EXCESS_COST
    return missing * MISSING_COST + 2 * (missing * missing if missing < 4 else 6 * missing - 9)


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
        """For each island, how many cells it lacks."""
        self._is_counted: Final = filled(cells, 0)
        self._reaches: Final[list[bytes]] = []
        self._wanted: Final = filled(cells, 0)
        """This is 1 for known land that no island has yet."""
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
        self._chances: Final = filled(MOST_COST, 0)
        """For each cost, how many times in CERTAIN a move of that cost is made."""
        self._is_movable: Final = filled(cells, 0)
        for cell in movable:
            self._is_movable[cell] = 1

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

    def run(self, tries: i64, temperature: float) -> i64:
        """Try so many moves, or stop at one that leaves no fault. Returns how many tries are left."""
        for cost in range(len(self._chances)):
            self._chances[cost] = i64(exp(-float(cost) / float(MISSING_COST) / temperature) * float(CERTAIN))
        span = float(len(self._movable) << 32)
        while tries > 0:
            tries -= 1 + self._flooded.length // 8  # a search for a way round takes as long as many tries
            self._flooded.length = 0
            draw = i64(self._random.random() * span)  # one draw serves for three, as it takes half the time
            cell, luck, corner = self._movable[draw >> 32], draw >> 2 & CERTAIN - 1, draw & 3
            if self._try_move(cell, luck, corner) and not self.faults:
                break
        return max(tries, 0)

    # A thin line of sea moves by its corners. The first flip alone would seldom be worth its cost.
    #
    #     # # #        # # .
    #     . . #   ->   . # #
    def _try_move(self, cell: i64, luck: i64, corner: i64) -> bool:
        """Flip the cell, or else swap it with the sea at a corner. Low `luck` allows a high cost."""
        island = self._island_for(cell)
        if island == SEA:
            return False
        cost = self._cost(cell, island)
        if self._try_flip(cell, island, cost, luck):
            return True
        other = cell + self._ring[2 * corner + 1]
        if self._owner[cell] == SEA or not self._is_movable[other] or self._owner[other] != SEA:
            return False
        self._flip(cell, island)
        taker = self._island_for(other)
        if taker != SEA and self._try_flip(other, taker, cost + self._cost(other, taker), luck):
            return True
        self._flip(cell, island)
        return False

    def _try_flip(self, cell: i64, island: i64, cost: i64, luck: i64) -> bool:
        if cost > 0 and luck >= self._chances[cost]:
            return False
        if self._owner[cell] == SEA and not self._keeps_sea_whole(cell):
            return False
        self._flip(cell, island)
        return True

    def _island_for(self, cell: i64) -> i64:
        """Return the island that could take or give up the cell, or SEA if none could."""
        code = self._land_around[cell]
        if not code & SIDES:
            return SEA
        island = self._owner[cell]
        if island == SEA:
            island = self._only_neighbour(cell)
            if island != SEA and self._reaches[island][cell >> 3] >> (cell & 7) & 1:
                return island
            return SEA
        meets_sea = self._sea_runs[code | self._frame_around[cell]] > 0
        return island if meets_sea and self._land_runs[code] == 1 else i64(SEA)

    def _cost(self, cell: i64, island: i64) -> i64:
        growth: i64 = 1 if self._owner[cell] == SEA else -1
        cost = -growth * self._faults_as_sea(cell) * POOL_COST
        if self._is_counted[island]:
            missing = self._missing[island]
            cost += size_cost(missing - growth) - size_cost(missing)
        return cost

    def _faults_as_sea(self, cell: i64) -> i64:
        return self._pools[self._land_around[cell] | self._frame_around[cell]] + self._wanted[cell]

    def _flip(self, cell: i64, island: i64) -> None:
        growth: i64 = 1 if self._owner[cell] == SEA else -1
        self.faults -= growth * self._faults_as_sea(cell)
        if self._is_counted[island]:
            self.faults += -1 if self._missing[island] * growth > 0 else 1
        self._owner[cell] = island if growth > 0 else i64(SEA)
        self._missing[island] -= growth
        self._toggle(self._land_around, cell)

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

    def _keeps_sea_whole(self, cell: i64) -> bool:
        closed = self._land_around[cell] | self._frame_around[cell]
        return self._sea_runs[closed] < 2 or self._has_way_round(cell)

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
