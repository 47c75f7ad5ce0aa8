"""Deductions about where the land lies: from each island alone, and from all of them together."""

from kabe_engine.core.squares import squares_meeting
from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.reach import narrow_reach
from kabe_engine.kinds.nurikabe.solver.shapes import list_shapes, narrow_shapes


def narrow_island(
    position: SolverPosition, island: Island, claim: int, squares_to_cover: int, banned: int = 0
) -> Island:
    """Return the island as it must be if it has this claim, covers these squares and avoids `banned`."""
    if island.shapes:
        return narrow_shapes(position, island, claim, squares_to_cover, banned)
    return narrow_reach(position, island, claim, squares_to_cover, banned)


def review_islands(position: SolverPosition) -> None:
    """Narrow each island near which something has changed, and drop the finished ones from the list."""
    few = position.tuning.list_at_once
    position.work.spend(5 + len(position.islands) // 2)
    for index, island in enumerate(position.islands):
        if (
            island.reach & position.sea
            or island.watched & position.land
            or island.unclaimed & position.claimed
        ):
            if island.shapes:
                position.update(
                    index, narrow_shapes(position, island, island.claim, island.squares_to_cover, 0)
                )
                continue
            island = narrow_reach(position, island, island.claim, island.squares_to_cover, 0)
            position.update(index, island)
            if island.shape_count <= few and island.reach != island.owned:
                position.update(index, list_shapes(position, island, 5 * few))
    position.islands = [island for island in position.islands if island.reach != island.owned]


# A cell that no island reaches is sea.
#
#     2 - - -   ->   2 - # #
#
# Unclued land that only one island reaches belongs to it. Likewise, if only one island reaches a
# square that has no land yet, it must cover that square, or there would be a pool.
#
#     3 - . - 2      Only the 3 reaches the land.
def assign_to_islands(position: SolverPosition) -> bool:
    """Deduce from which islands can reach each cell. Returns True if an island's reach shrank."""
    grid = position.grid
    reached = contested = position.outside_reach
    touched = shared = reached and squares_meeting(grid, reached)
    for island in position.islands:
        contested |= reached & island.reach
        reached |= island.reach
        shared |= touched & island.squares
        touched |= island.squares
    if position.land & ~(position.claimed | reached):
        raise Contradiction
    position.sea |= grid.all & ~(reached | position.land)
    _avoid_pools(position)

    unclued = position.land & ~(position.claimed | contested)
    squares_to_cover = grid.squares & ~(shared | squares_meeting(grid, position.land))
    progress = False
    for index, island in enumerate(position.islands if unclued or squares_to_cover else ()):
        its_unclued, its_squares = (
            unclued & island.reach,
            squares_to_cover & island.squares | island.squares_to_cover,
        )
        if its_unclued or its_squares != island.squares_to_cover:
            narrowed = narrow_island(position, island, island.claim | its_unclued, its_squares)
            position.update(index, narrowed)
            progress |= narrowed.reach != island.reach
    return progress


#     # #   ->   # #
#     # -        # .
def _avoid_pools(position: SolverPosition) -> None:
    """Mark the last cell of each square that is otherwise sea as land."""
    sea, stride = position.sea, position.grid.stride
    top = sea & sea >> 1
    bottom = top >> stride
    if top & bottom:
        raise Contradiction
    position.land |= (
        bottom & sea >> 1 | (bottom & sea) << 1 | (top & sea >> stride + 1) << stride
        | (top & sea >> stride) << stride + 1
    )  # fmt: skip
