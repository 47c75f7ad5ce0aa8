"""The deductions that people use on Nurikabe, easiest first.

A comment above each deduction draws its pattern, with these signs:

    #  sea      .  land      -  undecided      3  a clue
    S  a cell that the deduction shows to be sea      L  one that it shows to be land
"""

from collections.abc import Callable, Iterator

from kabe_engine.kinds.nurikabe.techniques import connectivity, counting, listing, local, pools
from kabe_engine.kinds.nurikabe.techniques.examples import EXAMPLES
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.technique import Deduction, Technique
from kabe_rules.text.message import Message

__all__ = ["EXAMPLES", "POSITION", "TECHNIQUES"]

POSITION = NurikabePosition


def _technique(
    id: str, tier: int, find: Callable[[NurikabePosition], Iterator[Deduction]]
) -> Technique[NurikabePosition]:
    name, summary = (Message(f"nurikabe.technique.{id}.{part}") for part in ("name", "summary"))
    return Technique(id, tier, name, summary, find)


TECHNIQUES = (
    _technique("clue-one", 1, local.clue_one),
    _technique("between-clues", 1, local.between_clues),
    _technique("island-complete", 1, local.island_complete),
    _technique("island-one-exit", 1, local.island_one_exit),
    _technique("between-islands", 1, local.between_islands),
    _technique("no-pool", 1, local.no_pool),
    _technique("walled-in", 1, local.walled_in),
    _technique("sea-one-exit", 1, local.sea_one_exit),
    _technique("stray-one-exit", 2, counting.unclued_one_exit),
    _technique("island-corner", 2, counting.island_corner),
    _technique("too-big-to-join", 2, counting.too_big_to_join),
    _technique("out-of-reach", 2, counting.out_of_reach),
    _technique("island-fills-space", 2, counting.island_fills_space),
    _technique("sea-count", 2, counting.sea_count),
    _technique("cut-off-from-sea", 3, connectivity.cut_off_from_sea),
    _technique("sea-bridge", 3, connectivity.sea_bridge),
    _technique("island-bottleneck", 3, connectivity.island_bottleneck),
    _technique("stray-route", 3, connectivity.unclued_route),
    _technique("stray-not-yours", 3, connectivity.unclued_has_owner),
    _technique("island-squeeze", 3, connectivity.island_squeeze),
    _technique("stray-errand", 3, connectivity.unclued_target),
    _technique("pool-rescue", 4, pools.pool_route),
    _technique("pool-errand", 4, pools.pool_target),
    _technique("island-shapes", 4, listing.island_shapes),
    _technique("island-shapes-pruned", 4, listing.island_shapes_pruned),
    _technique("beyond-all-shapes", 4, listing.beyond_all_shapes),
    _technique("neighbour-shapes", 4, listing.neighbour_shapes),
)
