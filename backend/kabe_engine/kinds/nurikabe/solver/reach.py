"""Deductions about an island with too many shapes to list: how far it reaches, and what it must cross."""

import math

from kabe_engine.core.squares import square_cells, squares_meeting
from kabe_engine.kinds.nurikabe.solver.framed_grid import FramedGrid
from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_rules import UNKNOWN


# An island reaches only as far as the cells that it still lacks. If that leaves it just as many
# cells as it needs, it takes them all.
#
#     3 - - #   ->   3 . . #
#     # # # #        # # # #
def narrow_reach(
    position: SolverPosition, island: Island, claim: int, squares_to_cover: int, banned: int
) -> Island:
    """Narrow an island without a list of shapes, as `land.narrow_island` describes."""
    grid, land, size = position.grid, position.land, island.size
    stride = grid.stride
    owned = claim & land
    while (
        with_border := owned | owned << 1 | owned >> 1 | owned << stride | owned >> stride
    ) & land != owned:
        owned = with_border & land
    allowed = island.reach & ~(position.sea | position.claimed & ~island.claim | banned)
    body = owned if owned == island.body else grid.flood(island.body, owned)
    missing = allowed.bit_count() if size == UNKNOWN else size - body.bit_count()
    if missing < 0 or owned & ~allowed:
        raise Contradiction

    layers, reach, bottlenecks = _spread(stride, body, owned, allowed, missing, size)
    position.work.spend(8 + len(layers))
    unmet = squares_to_cover and squares_to_cover & ~squares_meeting(grid, owned)
    if size != UNKNOWN and (unmet or owned != body):
        reach = _within_detour(grid, body, layers, reach, missing, owned ^ body, unmet)
    cells = reach.bit_count()
    if cells < size or (owned | bottlenecks) & ~reach:
        raise Contradiction

    watched = (reach | reach << 1 | reach >> 1 | reach << stride | reach >> stride) & ~land
    if gained := (reach if cells == size else bottlenecks) & ~owned:
        owned |= gained
        watched |= gained
        with_border = grid.grow(owned)
    claim |= with_border & grid.all
    known = owned.bit_count()
    if UNKNOWN != size < known:
        raise Contradiction
    if size == UNKNOWN or not layers:
        count = math.inf
    else:
        count = island.estimate_factor * _estimate(cells - known, size - known, layers[0].bit_count())
    pairs = reach | reach >> 1
    return Island(
        island.clue, size, body, owned, claim, reach, reach & ~claim, watched, pairs | pairs >> stride,
        squares_to_cover, count, island.estimate_factor, None,
    )  # fmt: skip


# A cell is a bottleneck if it is the only one at its distance and the island needs something beyond
# it. The island must pass through it, so it is land.
#
#     # # # -        # # # -
#     4 - - -   ->   4 . . .
#     # # # -        # # # -
def _spread(
    stride: int, body: int, owned: int, allowed: int, steps: int, size: int
) -> tuple[list[int], int, int]:
    """Spread out from the body through the allowed cells, by at most `steps` cells.

    Returns the cells at each distance, the whole reach, and the bottlenecks.
    """
    layers = []
    bottlenecks = 0
    layer = body
    rest = allowed ^ body
    for _ in range(steps):
        layer = (layer << 1 | layer >> 1 | layer << stride | layer >> stride) & rest
        if not layer:
            break
        if not layer & layer - 1 and (owned & rest or (allowed ^ rest).bit_count() < size):
            bottlenecks |= layer
        rest ^= layer
        layers.append(layer)
    return layers, allowed ^ rest, bottlenecks


# An island that must get to a distant cell cannot stray far from the way there. A tree that joins the
# body, that cell and any third cell is at least half as long as the round trip through all three.
#
#     4 - - .      If the 4 owns the land, it has no cell to spare,
#     - - - -      so the lower row is out of its reach.
def _within_detour(
    grid: FramedGrid,
    body: int,
    layers: list[int],
    reach: int,
    missing: int,
    detached: int,
    squares_to_cover: int,
) -> int:
    """Return the part of the reach that leaves enough cells to get to the farthest thing needed.

    `detached` is land that the island owns, but that is not connected to its body yet.
    """
    distance, target = _farthest_need(grid, layers, detached, squares_to_cover)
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


def _farthest_need(
    grid: FramedGrid, layers: list[int], detached: int, squares_to_cover: int
) -> tuple[int, int]:
    """Find the farthest detached cell or square to cover. Returns its distance and its cells."""
    for distance, layer in enumerate(layers, 1):
        last_detached, last_squares = detached, squares_to_cover
        detached &= ~layer
        squares_to_cover = squares_to_cover and squares_to_cover & ~squares_meeting(grid, layer)
        if not (detached or squares_to_cover):
            return distance, last_detached & -last_detached or square_cells(
                grid, last_squares & -last_squares
            )
    raise Contradiction


def _estimate(free: int, missing: int, exits: int) -> float:
    """Guess in how many ways the missing cells can be added. A larger reach gives each more choices."""
    if missing <= 0:
        return 1
    if min(missing, free - missing) > 30:
        return math.inf
    growth = min(4.0, 0.6 + 0.62 * free / missing) ** min(missing - 1, 100)
    return min(math.comb(free, missing), exits * growth)
