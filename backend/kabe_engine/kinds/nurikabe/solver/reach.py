"""Deductions about an island with too many shapes to list: how far it reaches, and what it must cross."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from kabe_engine.core.squares import square_cells, squares_meeting
from kabe_engine.kinds.nurikabe.solver.framed_grid import Layout
from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_rules import UNKNOWN

if TYPE_CHECKING:
    from kabe_engine.kinds.nurikabe.solver.position import Position


def narrow_reach(position: Position, island: Island, claim: int, duties: int, banned: int) -> Island:
    """The island as it is now, given that it has this claim and these duties and no banned cell."""
    grid, land, size = position.grid, position.land, island.size
    stride = grid.stride
    owned = claim & land
    while (halo := owned | owned << 1 | owned >> 1 | owned << stride | owned >> stride) & land != owned:
        owned = halo & land
    room = island.reach & ~(position.sea | position.claimed & ~island.claim | banned)
    body = owned if owned == island.body else grid.flood(island.body, owned)
    missing = room.bit_count() if size == UNKNOWN else size - body.bit_count()
    if missing < 0 or owned & ~room:
        raise Contradiction

    layers, reach, straits = _spread(stride, body, owned, room, missing, size)
    position.effort.spend(8 + len(layers))
    unmet = duties and duties & ~squares_meeting(grid, owned)
    if size != UNKNOWN and (unmet or owned != body):
        reach = _within_detour(grid, body, layers, reach, missing, owned ^ body, unmet)
    cells = reach.bit_count()
    if cells < size or (owned | straits) & ~reach:
        raise Contradiction

    watch = (reach | reach << 1 | reach >> 1 | reach << stride | reach >> stride) & ~land
    if gained := (reach if cells == size else straits) & ~owned:
        owned |= gained
        watch |= gained
        halo = grid.grow(owned)
    claim |= halo & grid.all
    known = owned.bit_count()
    if UNKNOWN != size < known:
        raise Contradiction
    if size == UNKNOWN or not layers:
        count = math.inf
    else:
        count = island.doubt * _estimate(cells - known, size - known, layers[0].bit_count())
    pairs = reach | reach >> 1
    return Island(
        island.clue, size, body, owned, claim, reach, reach & ~claim, watch, pairs | pairs >> stride,
        duties, count, island.doubt, None,
    )  # fmt: skip


def _spread(
    stride: int, body: int, owned: int, room: int, steps: int, size: int
) -> tuple[list[int], int, int]:
    """The cells at each distance from the body, all of them with the body, and the straits among them.

    A strait is alone at its distance, and the island needs something beyond it.
    """
    layers = []
    straits = 0
    layer = body
    rest = room ^ body
    for _ in range(steps):
        layer = (layer << 1 | layer >> 1 | layer << stride | layer >> stride) & rest
        if not layer:
            break
        if not layer & layer - 1 and (owned & rest or (room ^ rest).bit_count() < size):
            straits |= layer
        rest ^= layer
        layers.append(layer)
    return layers, room ^ rest, straits


def _within_detour(
    grid: Layout, body: int, layers: list[int], reach: int, missing: int, outposts: int, duties: int
) -> int:
    """The part of the reach that leaves enough cells to get to the farthest thing that the island needs.

    A tree that joins three places is at least half as long as the round trip through them.
    """
    distance, target = _farthest_need(grid, layers, outposts, duties)
    free = missing - distance  # so near the body that a branch of its own is affordable
    if free >= len(layers):
        return reach
    stride = grid.stride
    near = [target & reach]
    for _ in range(missing - 1):
        last = near[-1]
        near.append((last | last << 1 | last >> 1 | last << stride | last >> stride) & reach)
    kept = body
    for depth, layer in enumerate(layers, 1):
        kept |= layer if depth <= free else layer & near[missing + free - depth]
    return kept


def _farthest_need(grid: Layout, layers: list[int], outposts: int, duties: int) -> tuple[int, int]:
    """Its distance, and cells of which the island must have one: an owned cell, or a block of its duties."""
    for distance, layer in enumerate(layers, 1):
        last_outposts, last_duties = outposts, duties
        outposts &= ~layer
        duties = duties and duties & ~squares_meeting(grid, layer)
        if not (outposts or duties):
            return distance, last_outposts & -last_outposts or square_cells(grid, last_duties & -last_duties)
    raise Contradiction


def _estimate(free: int, missing: int, exits: int) -> float:
    """Roughly how many ways there are to add the missing cells: each has more choices in a roomier reach."""
    if missing <= 0:
        return 1
    if min(missing, free - missing) > 30:
        return math.inf
    growth = min(4.0, 0.6 + 0.62 * free / missing) ** min(missing - 1, 100)
    return min(math.comb(free, missing), exits * growth)
