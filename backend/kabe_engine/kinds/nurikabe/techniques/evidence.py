"""Finding the land that a reason must highlight for a player to follow it."""

from kabe_engine.kinds.nurikabe.techniques.analysis import NurikabeAnalysis
from kabe_engine.kinds.nurikabe.techniques.geometry import layers
from kabe_engine.kinds.nurikabe.techniques.island import Island


def unclued_in_the_way(position: NurikabeAnalysis, island: Island, cells: int) -> int:
    """Return the unclued land that keeps an island from any of the cells that look near enough."""
    blocked = position.filled | position.island_borders ^ island.neighbourhood | position.shared_borders
    plain_reach = layers(position.grid, island.cells, position.grid.all & ~blocked, island.need)[-1]
    if not plain_reach & cells & ~island.reach:
        return 0
    near = island.reach_neighbourhood & plain_reach
    return sum(unclued for unclued, neighbourhood in position.unclued_groups if neighbourhood & near)
