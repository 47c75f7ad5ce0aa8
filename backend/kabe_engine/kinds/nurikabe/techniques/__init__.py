"""The deductions that people use on Nurikabe, easiest first.

A comment above each deduction draws its pattern, with these signs:

    #  sea      .  land      -  undecided      3  a clue
    S  a cell that the deduction shows to be sea      L  one that it shows to be land
    a, b  the cells that the cases of a split are about
"""

from collections.abc import Callable, Iterator

from kabe_engine.kinds.nurikabe.techniques import connectivity, counting, local, pools, splits, two_islands
from kabe_engine.kinds.nurikabe.techniques.examples import EXAMPLES
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.technique import HARD_TIER, Deduction, Split, Splitter, Technique
from kabe_rules.text.message import Message

__all__ = ["EXAMPLES", "POSITION", "SPLITTERS", "TECHNIQUES"]

POSITION = NurikabePosition


def _technique(
    id: str, tier: int, find: Callable[[NurikabePosition], Iterator[Deduction]]
) -> Technique[NurikabePosition]:
    return Technique(id, tier, *_words(id), find)


def _splitter(
    id: str, find: Callable[[NurikabePosition, int], Iterator[Split]]
) -> Splitter[NurikabePosition]:
    return Splitter(id, HARD_TIER, *_words(id), find)


def _words(id: str) -> tuple[Message, Message]:
    return Message(f"nurikabe.technique.{id}.name"), Message(f"nurikabe.technique.{id}.summary")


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
    _technique("cut-off-from-sea", 3, connectivity.cut_off_from_sea),
    _technique("sea-bridge", 3, connectivity.sea_bridge),
    _technique("island-bottleneck", 3, connectivity.island_bottleneck),
    _technique("stray-route", 3, connectivity.unclued_route),
    _technique("stray-not-yours", 3, connectivity.unclued_has_owner),
    _technique("island-squeeze", 3, connectivity.island_squeeze),
    _technique("stray-errand", 3, connectivity.unclued_target),
    _technique("pool-rescue", 3, pools.pool_route),
    _technique("pool-errand", 3, pools.pool_target),
    _technique("two-duties", 3, two_islands.two_duties),
    _technique("shared-space", 3, two_islands.shared_space),
)

SPLITTERS = (
    _splitter("land-exits", splits.land_exits),
    _splitter("sea-exits", splits.sea_exits),
    _splitter("square-land", splits.square_land),
    _splitter("island-shapes", splits.island_shapes),
)
