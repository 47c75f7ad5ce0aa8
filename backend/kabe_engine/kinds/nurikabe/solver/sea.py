"""Deductions from the rule that the sea is connected.

A *barrier* is land that connects through sides or corners, which the sea cannot cross. The frame and all land
that connects to it count as one barrier. The sea is split wherever a barrier closes into a loop with sea on
both sides.
"""

import math
from collections.abc import Iterator

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.solver.island import Contradiction
from kabe_engine.kinds.nurikabe.solver.land import narrow_island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.shapes import drop_double_contacts


# Cells that land cuts off from the sea cannot be sea, so they are land. In a corner of the board:
#
#     - . #        . . #
#     . . #   ->   . . #
def keep_sea_connected(position: SolverPosition) -> bool:
    """Make the deductions that new land allows. Returns True if there were any."""
    grid, sea = position.grid, position.sea
    not_land = grid.all ^ position.land
    if sea:
        main = grid.flood(sea & -sea, not_land)
        if sea & ~main:
            raise Contradiction
        main &= _within_budget(position, not_land)
        if main != not_land:
            position.land |= not_land ^ main
            return True
    if not_land == sea:
        return False
    progress = False
    gaps = 0
    for barrier in _grown_barriers(position):
        position.work.spend(10 + len(position.islands) // 4)
        gaps |= _closing_gaps(barrier, not_land, grid.stride)
        progress |= _keep_islands_off(position, barrier)
    for gap in single_bits(gaps & ~(sea | position.outside_reach)):
        if _sea_on_every_side(gap, not_land ^ gap, sea, grid.stride):
            position.sea |= gap
    if position.sea & position.land:
        raise Contradiction
    return progress or position.sea != sea


# With no `?`, the clues fix the size of the sea. If it lacks only one cell, all beyond its exits is land.
#
#     # - - -   ->   # - . .
def _within_budget(position: SolverPosition, not_land: int) -> int:
    """Return the part of `not_land` that the sea can get to with the cells that it has left."""
    grid, near = position.grid, position.sea
    left = math.inf if position.sea_size is None else position.sea_size - near.bit_count()
    if left < 0:
        raise Contradiction
    if left > (grid.width + grid.height) // 2 or not_land == near:
        return not_land
    for _ in range(int(left)):
        near = grid.grow(near) & not_land
    return near


def _grown_barriers(position: SolverPosition) -> Iterator[int]:
    """Yield each barrier that has gained land since the last call. A straight one cannot loop."""
    grid, land = position.grid, position.land
    stride, solid = grid.stride, land | grid.frame
    beside = land << 1 | land >> 1
    fresh = land & ~position.examined_land
    bends = beside << stride | beside >> stride | grid.rim
    position.examined_land = land
    barrier = position.rim_barrier
    while barrier:
        while True:
            wide = barrier | barrier << 1 | barrier >> 1
            grown = (wide | wide << stride | wide >> stride) & solid
            if grown == barrier:
                break
            barrier = grown
        if barrier & 1:
            position.rim_barrier = barrier
        if barrier & fresh:
            yield barrier
        fresh &= ~barrier
        barrier = fresh & bends & -(fresh & bends)


# If a gap has sea on every side, then land there would split the sea, so the gap is sea. On a board of
# two rows, this gap touches the frame below it and the frame's barrier above it.
#
#     - . -        - . -
#     # - #   ->   # # #
def _closing_gaps(barrier: int, not_land: int, stride: int) -> int:
    """Return the cells that touch the barrier in two separate places, and so would close it into a loop."""
    below, above = barrier << stride, barrier >> stride
    # Going clockwise round a cell, the barrier begins after the open cell to its north, east, south or west.
    north = not_land << stride & (barrier | below) >> 1
    east = not_land >> 1 & (above | above >> 1)
    south = not_land >> stride & (barrier | above) << 1
    west = not_land << 1 & (below | below << 1)
    return ((north | east) & (south | west) | north & east | south & west) & not_land


def _sea_on_every_side(gap: int, not_land: int, sea: int, stride: int) -> bool:
    """Tell whether each of the gap's open sides leads to known sea without passing through the gap."""
    sides = (gap << 1 | gap >> 1 | gap << stride | gap >> stride) & not_land & ~sea
    while sides:
        part = sides & -sides
        while not part & sea:
            grown = (part | part << 1 | part >> 1 | part << stride | part >> stride) & not_land
            if grown == part:
                return False
            part = grown
        sides &= ~part
    return True


# Where two islands meet at a corner, the other two cells of that square are sea. So an island that is
# part of a barrier may meet none of its other islands again: the loop would have sea inside and out.
#
#     # 1 #      The 5 meets the 1 at one corner already,
#     5 # x      so it cannot take x.
#     - - -
#
# If the barrier holds the frame, the island can touch the rim only by lengthening land that is there.
def _keep_islands_off(position: SolverPosition, barrier: int) -> bool:
    """Keep each island from meeting the barrier a second time. Returns True if one was narrowed."""
    grid = position.grid
    stride = grid.stride
    rim = grid.rim if barrier & 1 else 0
    settled = barrier & position.claimed & position.land
    wide = settled << 1 | settled >> 1
    contacts = (wide << stride | wide >> stride | rim) & ~position.land
    progress = False
    for index, island in enumerate(position.islands):
        if not island.reach & contacts:
            continue
        others = settled & ~island.claim
        others = others << 1 | others >> 1
        corners = (others << stride | others >> stride) & island.reach & ~position.land
        on_rim = island.reach & rim
        narrowed = island
        if island.body & barrier:
            if banned := corners | (
                on_rim & ~position.land and on_rim ^ grid.flood(on_rim & position.land, on_rim)
            ):
                narrowed = narrow_island(position, island, island.claim, island.squares_to_cover, banned)
        elif island.shapes and corners and (on_rim or corners & corners - 1):
            narrowed = drop_double_contacts(position, island, corners, on_rim)
        if narrowed is not island:
            position.update(index, narrowed)
            progress = True
    return progress
