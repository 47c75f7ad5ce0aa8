"""The deductions that people use on Nurikabe, easiest first."""

from kabe_engine.kinds.nurikabe.techniques import connectivity, counting, listing, local, pools
from kabe_engine.kinds.nurikabe.techniques.examples import EXAMPLES
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.technique import Technique

__all__ = ["EXAMPLES", "POSITION", "TECHNIQUES"]

POSITION = NurikabePosition

TECHNIQUES: tuple[Technique[NurikabePosition], ...] = (
    Technique(
        "clue-one",
        1,
        "Island of one",
        "A 1 is a whole island, so the sea surrounds it.",
        local.clue_one,
    ),
    Technique(
        "between-clues",
        1,
        "Between clues",
        "Land between two clues would put both on one island, so it is sea.",
        local.between_clues,
    ),
    Technique(
        "island-complete",
        1,
        "Complete island",
        "When an island has all its cells, the sea closes round it.",
        local.island_complete,
    ),
    Technique(
        "island-one-exit",
        1,
        "One way to grow",
        "An unfinished island with only one way to grow must take it.",
        local.island_one_exit,
    ),
    Technique(
        "between-islands",
        1,
        "Between islands",
        "A cell that touches two islands is sea, as land would join them.",
        local.between_islands,
    ),
    Technique(
        "no-pool",
        1,
        "No pools",
        "When three cells of a 2x2 square are sea, the fourth is land.",
        local.no_pool,
    ),
    Technique(
        "walled-in",
        1,
        "Walled in",
        "Cells that no island can get in to are sea.",
        local.walled_in,
    ),
    Technique(
        "sea-one-exit",
        1,
        "One way out for the sea",
        "Sea that must go on, and has only one way out, takes it.",
        local.sea_one_exit,
    ),
    Technique(
        "stray-one-exit",
        2,
        "One way to a clue",
        "Land without a clue that has only one way out must take it.",
        counting.stray_one_exit,
    ),
    Technique(
        "island-corner",
        2,
        "Corner of an island",
        "If an island can end on either of two cells, a cell that touches both is sea.",
        counting.island_corner,
    ),
    Technique(
        "too-big-to-join",
        2,
        "Too big to join",
        "A cell is sea if land there would join an island to more land than it needs.",
        counting.too_big_to_join,
    ),
    Technique(
        "out-of-reach",
        2,
        "Out of reach",
        "A cell that no island can stretch to is sea.",
        counting.out_of_reach,
    ),
    Technique(
        "island-fills-space",
        2,
        "Just enough room",
        "An island with exactly as much room as it needs takes all of it.",
        counting.island_fills_space,
    ),
    Technique(
        "sea-count",
        2,
        "Counting the sea",
        "Once the sea has all the cells that the clues leave it, the rest is land.",
        counting.sea_count,
    ),
    Technique(
        "cut-off-from-sea",
        3,
        "Cut off from the sea",
        "Cells that the sea cannot get to are land.",
        connectivity.cut_off_from_sea,
    ),
    Technique(
        "sea-bridge",
        3,
        "Keeping the sea whole",
        "A cell is sea if land there would cut the sea in two.",
        connectivity.sea_bridge,
    ),
    Technique(
        "island-bottleneck",
        3,
        "Bottleneck",
        "A cell is land if an island has too little room without it.",
        connectivity.island_bottleneck,
    ),
    Technique(
        "stray-route",
        3,
        "The way to a clue",
        "Land without a clue must join one, so a cell on every way there is land.",
        connectivity.stray_route,
    ),
    Technique(
        "stray-not-yours",
        3,
        "Spoken for",
        "Land that one island cannot do without is kept apart from the others.",
        connectivity.stray_not_yours,
    ),
    Technique(
        "island-squeeze",
        3,
        "Leaving room",
        "An island cannot grow where it would leave another too little room.",
        connectivity.island_squeeze,
    ),
    Technique(
        "stray-errand",
        3,
        "Sent to fetch land",
        "An island that must fetch land without a clue has fewer cells to go elsewhere.",
        connectivity.stray_errand,
    ),
    Technique(
        "pool-rescue",
        4,
        "Preventing a pool",
        "Every 2x2 square needs some land, so a cell on every way there is land.",
        pools.pool_rescue,
    ),
    Technique(
        "pool-errand",
        4,
        "Sent to prevent a pool",
        "An island that must prevent a pool has fewer cells to go elsewhere.",
        pools.pool_errand,
    ),
    Technique(
        "island-shapes",
        4,
        "Shapes of an island",
        "A cell in every shape of an island is land, and one beside them all is sea.",
        listing.island_shapes,
    ),
    Technique(
        "island-shapes-pruned",
        4,
        "Shapes that fit",
        "Drop the shapes of an island that break a rule, and mark what the rest agree on.",
        listing.island_shapes_pruned,
    ),
    Technique(
        "beyond-all-shapes",
        4,
        "Beyond every shape",
        "A cell is sea if just one island comes near it, and no shape that fits covers it.",
        listing.beyond_all_shapes,
    ),
    Technique(
        "neighbour-shapes",
        4,
        "Two islands together",
        "An island cannot take a shape that leaves its neighbour none that fits.",
        listing.neighbour_shapes,
    ),
)
