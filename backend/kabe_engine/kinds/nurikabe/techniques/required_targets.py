"""Places that some island has to get to: land without a clue, and 2x2 squares without land.

A target is a set of cells of which the island must hold at least one. For unclued land, the target
is that land's neighbourhood.
"""

from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition

MAX_NEED = 40
"""The work grows with the square of an island's need, and one that needs more can go almost anywhere."""


def islands_reaching(position: NurikabePosition, target: int, unclued: int = 0) -> int:
    """Return the cells of the islands that can get to the target and still take in all of `unclued`."""
    return sum(
        island.cells
        for island in position.islands
        if island.reach & (unclued or target) and island.route(target, unclued) is not None
    )


def lost_reach(position: NurikabePosition, island: Island, target: int, unclued: int = 0) -> int:
    """Return the cells that no island reaches any more, given that this one must go to the target."""
    its_alone = island.reach & position.undecided & ~position.shared_reach
    if not its_alone or not island.must_grow or island.need > MAX_NEED:
        return 0
    return its_alone & ~island.reach_via(target, unclued)
