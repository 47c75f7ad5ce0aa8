"""Deductions from the sea being connected.

A *wall* is land that connects through sides or corners; the frame and all that connects to it is one
wall, the *shore*. The sea splits where a wall closes into a loop with sea on both sides.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.solver.island import Contradiction
from kabe_engine.kinds.nurikabe.solver.shapes import drop_double_contacts

if TYPE_CHECKING:
    from kabe_engine.kinds.nurikabe.solver.position import Position


def keep_sea_connected(position: Position) -> bool:
    """Make the deductions that new land allows, and say whether there were any."""
    grid, sea = position.grid, position.sea
    water = grid.all ^ position.land
    if sea:
        main = grid.flood(sea & -sea, water)
        if sea & ~main:
            raise Contradiction
        main &= _within_budget(position, water)
        if main != water:
            position.land |= water ^ main
            return True
    if water == sea:
        return False
    progress = False
    necks = 0
    for wall in _grown_walls(position):
        position.effort.spend(10 + len(position.islands) // 4)
        necks |= _necks(wall, water, grid.stride)
        progress |= _keep_islands_off(position, wall)
    for neck in single_bits(necks & ~(sea | position.foreign)):
        if _sea_on_every_side(neck, water ^ neck, sea, grid.stride):
            position.sea |= neck
    if position.sea & position.land:
        raise Contradiction
    return progress or position.sea != sea


def _within_budget(position: Position, water: int) -> int:
    """The water that the sea can get to with the cells that it has left."""
    grid, near = position.grid, position.sea
    left = math.inf if position.sea_size is None else position.sea_size - near.bit_count()
    if left < 0:
        raise Contradiction
    if left > (grid.width + grid.height) // 2 or water == near:
        return water
    for _ in range(int(left)):
        near = grid.grow(near) & water
    return near


def _grown_walls(position: Position) -> Iterator[int]:
    """Each wall with land that is new since the last call. A straight one cannot loop, and is left out."""
    grid, land = position.grid, position.land
    stride, solid = grid.stride, land | grid.frame
    beside = land << 1 | land >> 1
    fresh = land & ~position.walled
    bends = beside << stride | beside >> stride | grid.edge
    position.walled = land
    wall = position.shore
    while wall:
        while True:
            wide = wall | wall << 1 | wall >> 1
            grown = (wide | wide << stride | wide >> stride) & solid
            if grown == wall:
                break
            wall = grown
        if wall & 1:
            position.shore = wall
        if wall & fresh:
            yield wall
        fresh &= ~wall
        wall = fresh & bends & -(fresh & bends)


def _necks(wall: int, water: int, stride: int) -> int:
    """The cells of water that touch the wall in two separate places, and so would close it into a loop."""
    below, above = wall << stride, wall >> stride
    # Going clockwise round a cell, the wall begins after the water to its north, east, south or west.
    north = water << stride & (wall | below) >> 1
    east = water >> 1 & (above | above >> 1)
    south = water >> stride & (wall | above) << 1
    west = water << 1 & (below | below << 1)
    return ((north | east) & (south | west) | north & east | south & west) & water


def _sea_on_every_side(neck: int, water: int, sea: int, stride: int) -> bool:
    sides = (neck << 1 | neck >> 1 | neck << stride | neck >> stride) & water & ~sea
    while sides:
        part = sides & -sides
        while not part & sea:
            grown = (part | part << 1 | part >> 1 | part << stride | part >> stride) & water
            if grown == part:
                return False
            part = grown
        sides &= ~part
    return True


def _keep_islands_off(position: Position, wall: int) -> bool:
    """An island joins a wall once: where two islands meet at a corner, the other two cells are sea.

    So one that is part of the wall meets no more of its islands. If the wall is the shore, the island
    can only lengthen a stretch of the edge that is land already.
    """
    grid = position.grid
    stride = grid.stride
    edge = grid.edge if wall & 1 else 0
    settled = wall & position.claimed & position.land
    wide = settled << 1 | settled >> 1
    contacts = (wide << stride | wide >> stride | edge) & ~position.land
    progress = False
    for index, island in enumerate(position.islands):
        if not island.reach & contacts:
            continue
        others = settled & ~island.claim
        others = others << 1 | others >> 1
        corners = (others << stride | others >> stride) & island.reach & ~position.land
        coast = island.reach & edge
        narrowed = island
        if island.body & wall:
            if banned := corners | (
                coast & ~position.land and coast ^ grid.flood(coast & position.land, coast)
            ):
                narrowed = position.narrow(island, island.claim, island.duties, banned)
        elif island.shapes and corners and (coast or corners & corners - 1):
            narrowed = drop_double_contacts(position, island, corners, coast)
        if narrowed is not island:
            position.update(index, narrowed)
            progress = True
    return progress
