"""A local search that finds solutions of very ambiguous boards, where exact search has too many choices.

This is simulated annealing. It flips one cell at a time between land and sea, always keeping the sea
connected and each island connected and apart. It counts the other faults (pools, wrong sizes, and known land
that is not reached) and prefers flips that lower the count. It proves nothing: it only offers solutions.
"""

import math
from collections.abc import Iterator
from functools import cache
from random import Random

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.squares import squares_meeting
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_rules import UNKNOWN

SEA = -1
"""The owner of a cell that no unfinished island has."""
SIDES = 0b01010101
FEW_ISLANDS = 8
LONGEST_WAY_ROUND = 60
TEMPERATURES = (0.7, 0.6, 0.55, 0.5, 0.45, 0.4, 0.35, 0.3)
"""A flip that adds one fault is made with probability exp(-1 / temperature)."""


@cache
def _surroundings() -> list[tuple[int, int, int]]:
    """Build a table with an entry for each set of a cell's eight neighbours, coded clockwise from north.

    Taking the set as land, an entry gives the pools that the cell would be in as sea, and then the number of
    separate runs of sea and of land round the cell that touch its sides.
    """
    table = []
    for code in range(256):
        corners = [[code >> (side + turn) % 8 & 1 for turn in range(3)] for side in (0, 2, 4, 6)]
        pools = sum(not any(corner) for corner in corners)
        sea_runs = sum(not corner[0] for corner in corners) - pools
        land_runs = sum(corner[0] - all(corner) for corner in corners)
        table.append((pools, sea_runs, land_runs))
    return table


def suits_local_search(position: SolverPosition) -> bool:
    """Tell whether enough islands have many shapes. Those with few leave the search no room to move."""
    unlisted = sum(not island.shapes for island in position.islands)
    listed = len(position.islands) - unlisted
    return unlisted > 0 and (listed <= FEW_ISLANDS or listed < 2 * unlisted)


class LocalSearch:
    """The state of a local search: which island owns each cell, and how many faults that leaves."""

    def __init__(self, position: SolverPosition) -> None:
        self._position = position
        self._random = Random(0)
        grid, stride = position.grid, position.grid.stride
        self._ring = (-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1)
        reached = bodies = 0
        self._owner = [SEA] * grid.frame.bit_length()
        for number, island in enumerate(position.islands):
            reached |= island.reach
            bodies |= island.body
            for cell in bit_indices(island.body):
                self._owner[cell] = number
        self._movable = bit_indices(reached ^ bodies)
        self._wanted = set(bit_indices((reached ^ bodies) & position.land))
        self._land = position.land & ~reached | bodies
        self._missing = [island.size - island.body.bit_count() for island in position.islands]
        self._land_around, self._frame_around = self._codes(self._land), self._codes(grid.frame)
        self._faults = (
            (grid.squares & ~squares_meeting(grid, self._land)).bit_count()
            + len(self._wanted)
            + sum(missing for missing in self._missing if missing > 0)
        )

    def _codes(self, cells: int) -> list[int]:
        """For each cell that can flip, code which of its eight neighbours are in `cells`."""
        codes = [0] * len(self._owner)
        members = set(bit_indices(cells))
        for cell in self._movable:
            codes[cell] = sum(1 << turn for turn, step in enumerate(self._ring) if cell + step in members)
        return codes

    def solutions(self) -> Iterator[int]:
        """Go through the temperatures once, from the last call's state, and yield each solution's land."""
        tuning = self._position.tuning
        steps = min(tuning.flips_per_cell * len(self._movable), tuning.most_flips) // len(TEMPERATURES)
        for temperature in TEMPERATURES:
            self._position.work.spend(steps)
            for cell, island, growth, change in self._flips(steps, temperature):
                self._owner[cell] = island if growth > 0 else SEA
                self._missing[island] -= growth
                self._land ^= 1 << cell
                for turn, step in enumerate(self._ring):
                    self._land_around[cell - step] ^= 1 << turn
                self._faults += change
                if not self._faults and self._is_sea_whole():
                    yield self._land

    def _flips(self, steps: int, temperature: float) -> Iterator[tuple[int, int, int, int]]:
        """Yield each accepted flip as (cell, its island, growth of 1 or -1, change in faults)."""
        random, table, owner = self._random, _surroundings(), self._owner
        land_around, frame_around, missing = self._land_around, self._frame_around, self._missing
        islands, stride = self._position.islands, self._position.grid.stride
        for cell in random.choices(self._movable, k=steps):
            code = land_around[cell]
            if not code & SIDES:
                continue
            pools, sea_runs, _ = table[code | frame_around[cell]]
            island = owner[cell]
            if island == SEA:
                near = {owner[cell - stride], owner[cell - 1], owner[cell + 1], owner[cell + stride], SEA}
                if len(near) != 2:
                    continue
                island, growth = max(near), 1
            elif sea_runs and table[code][2] == 1:
                growth = -1
            else:
                continue
            change = -growth * (pools + (cell in self._wanted))
            if islands[island].size != UNKNOWN:
                change += abs(missing[island] - growth) - abs(missing[island])
            if change > 0 and random.random() > math.exp(-change / temperature):
                continue
            if growth < 0 or (
                islands[island].reach >> cell & 1 and (sea_runs < 2 or self._has_way_round(cell))
            ):
                yield cell, island, growth, change

    def _is_sea_whole(self) -> bool:
        """Tell whether the sea is connected. No flip splits it, but it may have started in parts."""
        self._position.work.deadline.check()
        grid = self._position.grid
        sea = grid.all ^ self._land
        return grid.flood(sea & -sea, sea) == sea

    def _has_way_round(self, cell: int) -> bool:
        """Tell whether the sea beside the cell stays connected without it, by a way that is not too long."""
        self._position.work.deadline.check()
        grid = self._position.grid
        stride, sea = grid.stride, grid.all ^ self._land ^ 1 << cell
        sides = grid.grow(1 << cell) & sea
        part = sides & -sides
        for _ in range(LONGEST_WAY_ROUND):
            grown = (part | part << 1 | part >> 1 | part << stride | part >> stride) & sea
            if grown == part or grown & sides == sides:
                break
            part = grown
        return grown & sides == sides
