"""A random walk that finds solutions of loose boards, where exact search drowns in choices.

It flips one cell at a time, always keeping the sea connected and each island connected and apart. It
counts what else is wrong (pools, wrong sizes, marks of land not reached) and prefers flips that lower the
count. It proves nothing: it only offers solutions.
"""

import math
from collections.abc import Iterator
from functools import cache
from random import Random

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.squares import squares_meeting
from kabe_engine.kinds.nurikabe.solver.position import Position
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
    """For each set of a cell's eight neighbours, clockwise from north: pools, stretches and arms.

    That is the blocks that it leaves empty, the runs of the other cells that touch the cell's sides,
    and its own runs that do.
    """
    table = []
    for code in range(256):
        corners = [[code >> (side + turn) % 8 & 1 for turn in range(3)] for side in (0, 2, 4, 6)]
        pools = sum(not any(corner) for corner in corners)
        stretches = sum(not corner[0] for corner in corners) - pools
        arms = sum(corner[0] - all(corner) for corner in corners)
        table.append((pools, stretches, arms))
    return table


def suits_a_walk(position: Position) -> bool:
    """Islands with many shapes are pliable, and must be a good part of the board. Small ones jam the walk."""
    pliable = sum(not island.shapes for island in position.islands)
    stiff = len(position.islands) - pliable
    return pliable > 0 and (stiff <= FEW_ISLANDS or stiff < 2 * pliable)


class Walk:
    def __init__(self, position: Position) -> None:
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
            (grid.blocks & ~squares_meeting(grid, self._land)).bit_count()
            + len(self._wanted)
            + sum(missing for missing in self._missing if missing > 0)
        )

    def _codes(self, cells: int) -> list[int]:
        codes = [0] * len(self._owner)
        members = set(bit_indices(cells))
        for cell in self._movable:
            codes[cell] = sum(1 << turn for turn, step in enumerate(self._ring) if cell + step in members)
        return codes

    def solutions(self) -> Iterator[int]:
        """Cool down once, from where the last call stopped, and yield the land of each solution met."""
        tuning = self._position.tuning
        steps = min(tuning.walk_sweeps * len(self._movable), tuning.walk_steps) // len(TEMPERATURES)
        for temperature in TEMPERATURES:
            self._position.effort.spend(steps)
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
        """The accepted flips: the cell, its island, 1 or -1 for its growth, and the change in faults."""
        random, table, owner = self._random, _surroundings(), self._owner
        land_around, frame_around, missing = self._land_around, self._frame_around, self._missing
        islands, stride = self._position.islands, self._position.grid.stride
        for cell in random.choices(self._movable, k=steps):
            code = land_around[cell]
            if not code & SIDES:
                continue
            pools, stretches, _ = table[code | frame_around[cell]]
            island = owner[cell]
            if island == SEA:
                near = {owner[cell - stride], owner[cell - 1], owner[cell + 1], owner[cell + stride], SEA}
                if len(near) != 2:
                    continue
                island, growth = max(near), 1
            elif stretches and table[code][2] == 1:
                growth = -1
            else:
                continue
            change = -growth * (pools + (cell in self._wanted))
            if islands[island].size != UNKNOWN:
                change += abs(missing[island] - growth) - abs(missing[island])
            if change > 0 and random.random() > math.exp(-change / temperature):
                continue
            if growth < 0 or (
                islands[island].reach >> cell & 1 and (stretches < 2 or self._has_way_round(cell))
            ):
                yield cell, island, growth, change

    def _is_sea_whole(self) -> bool:
        """No flip splits it, but it may have started in parts."""
        self._position.effort.deadline.check()
        grid = self._position.grid
        sea = grid.all ^ self._land
        return grid.flood(sea & -sea, sea) == sea

    def _has_way_round(self, cell: int) -> bool:
        """Whether the sea on the cell's sides is connected without it. A long way round counts as none."""
        self._position.effort.deadline.check()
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
