"""The proportions that one Nurikabe aims at, and the limits that follow from them.

Each is drawn with the mean and the spread that it has in published puzzles. Most limits have two sides,
because a search left to itself ends near the same average every time.
"""

import math
import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from kabe_engine.generator.clue_plan import CluePlan, rim_of
from kabe_engine.generator.limits import Limit, Limits, near, without
from kabe_engine.generator.protocol import PuzzleSpec
from kabe_engine.kinds.nurikabe.generator import measures
from kabe_engine.kinds.nurikabe.generator.measures import Look
from kabe_engine.kinds.nurikabe.generator.style import SMALLEST_WALLED_GIANT, Style

LAND_SHARE = 0.475
CLUES_PER_CELL = {1: 0.135, 2: 0.121, 3: 0.11, 4: 0.108, 5: 0.104}
"""By tier. The first two can seldom finish a large island, so they get more clues."""
LARGEST_AT_10X10 = {1: (5, 8), 2: (6, 9), 3: (7, 9), 4: (7, 10), 5: (7, 9)}
SHARE_WEIGHTS = {1: 4, 3: 1}
WINDING_WEIGHT = 0.4
"""Each point of `winding` counts as this many faults at 10x10, and as more where more islands share it."""
MOST_CELLS_FOR_FINE_LIMITS = 200
LARGE_BOARD_ROOM = 1.1


@dataclass(frozen=True)
class Proportions:
    """What a puzzle should have, as numbers that an idea can change before they become limits."""

    area: int
    clues: float
    largest: int
    shares: Mapping[int, float]
    """For a few small sizes, the share of the islands that have that size."""
    outwardness: float
    """How much the islands keep to the rim, in standard deviations. Such islands leave room for more land."""
    extra_land: float
    """The share of the board that is land beyond what the outwardness brings."""
    squares: float
    """The 2x2 squares of land in 100 cells, for the usual amount of land."""
    winding: float
    fork_share: float
    inner_share: float
    diagonal_share: float
    spaced_share: float
    lines_used: float
    """The rows and columns that have a clue, as a share of those that scattered clues would have."""
    values: frozenset[int] = frozenset()
    giant: int = 0
    run: int = 0


def random_proportions(spec: PuzzleSpec, failures: int, random: Random) -> Proportions:
    area, tier = spec.area, spec.tier
    # A large board is like several small ones, so it strays less from the average.
    spread = min(1, 10 / math.isqrt(area))

    def towards_mean(mean: float, value: float) -> float:
        return mean + (value - mean) * spread**2

    size = random.gauss(0, spread)
    clues = max(2, 1 + area * CLUES_PER_CELL[tier] * (1 + 0.14 * size))
    largest = random.randint(*LARGEST_AT_10X10[tier]) + min(area // 120, 2 * tier - 1)
    ones = 0 if random.random() < 0.46 else max(0.07, random.gauss(0.14 + 0.04 * size, 0.08))
    outwardness = min(1.5, random.gauss(0.4, 0.8 * spread))
    return Proportions(
        area,
        clues,
        largest=max(largest, math.ceil(1.5 * LAND_SHARE * area / clues)) + failures // 4,
        shares={
            1: towards_mean(0.14, ones) + (tier == 1) * 0.05,
            2: random.gauss(0.21 + 0.05 * size, 0.11 * spread),
            3: random.gauss(0.19 + 0.02 * size, 0.1 * spread),
        },
        outwardness=outwardness,
        extra_land=random.gauss(0.006, 0.03 * spread),
        squares=towards_mean(1.2, random.choice((0, 0, 0, 0, 1, 2, 2, 3, 4, 6))),
        winding=random.gauss(26, 8.5 * spread),
        fork_share=random.gauss(0.1, 0.12 * spread),
        inner_share=random.gauss(0.06, 0.13 * spread),
        diagonal_share=random.gauss(0.31 - 0.12 * outwardness, 0.19 * spread),
        spaced_share=random.gauss(0.19, 0.19 * spread),
        lines_used=random.gauss(1.05, 0.15 * spread),
    )


def style_of(plan: CluePlan, wanted: Proportions) -> Style:
    """Turn proportions into limits, and drop or widen those that the demands contradict."""
    if wanted.values:
        plan = replace(plan, values=wanted.values)
    largest = wanted.run or max(plan.values, default=wanted.giant + 2 if wanted.giant else wanted.largest)
    pinned, usual_land = plan.pinned.bit_count(), LAND_SHARE * wanted.area
    if not plan.has_free_sites:
        wanted = replace(wanted, clues=pinned)
        largest = largest if plan.values else max(largest, 3 * wanted.area // (2 * pinned))
    elif plan.values or wanted.run:
        usual_size = statistics.harmonic_mean([value + 2 for value in plan.values or [largest / 2]]) - 2
        wanted = replace(wanted, clues=usual_land * 0.95 / max(2, usual_size))
    limits = _limits(plan, wanted)
    if plan.values or wanted.run:
        limits = _for_set_values(limits, plan, wanted)
    if plan.numbers or not plan.has_free_sites or max(plan.values, default=0) >= SMALLEST_WALLED_GIANT:
        limits = _loosened(limits, plan)
    elif plan.sites != plan.grid.all or pinned:
        limits = without(limits, measures.diagonal_clues, measures.spaced_pairs, measures.lines_used)
        if not plan.sites & rim_of(plan.grid, plan.grid.all):
            limits = without(limits, measures.rim_clues)
    if wanted.area > MOST_CELLS_FOR_FINE_LIMITS:
        limits = _for_large_board(limits)
    return Style(plan, largest, round(wanted.clues), limits, wanted.giant, wanted.run)


def _limits(plan: CluePlan, wanted: Proportions) -> Limits[Look]:
    grid, area, clues, outwardness = plan.grid, wanted.area, wanted.clues, wanted.outwardness
    slack = area // 100 / 2
    rim = rim_of(grid, grid.all).bit_count() / area
    more_land = wanted.extra_land + 0.012 * outwardness + wanted.giant / area / 6
    squares = area / 100 * max(0, wanted.squares * (1 + 15 * more_land)) + wanted.giant / 8
    lines = sum(side * (1 - (1 - 1 / side) ** clues) for side in (grid.width, grid.height))
    limits: dict[Callable[[Look], float], Limit] = {
        measures.clues: near(clues, slack, 2),
        measures.land: near(area * (LAND_SHARE + more_land), 1 + slack),
        measures.squares: Limit(round(squares) - 1 - 2 * slack, round(squares) + slack // 1, 3),
        measures.rim_clues: near(clues * min(0.95, rim * (1.2 + 0.42 * outwardness)), slack, 1.5),
        measures.rim_islands: Limit(round(clues * min(0.9, rim * (1.45 + 0.3 * outwardness))), weight=1.5),
        measures.land_corners: Limit(min(4, round(2.6 + 0.4 * outwardness + 20 * more_land))),
        measures.largest: Limit(wanted.largest - 1, weight=1.5),
        measures.inner_clues: near(clues * wanted.inner_share, 0.5 + slack),
        measures.diagonal_clues: near(clues * wanted.diagonal_share, 0.5 + slack),
        measures.spaced_pairs: near(clues * wanted.spaced_share, slack),
        measures.lines_used: Limit(0, round(lines * wanted.lines_used + slack)),
        measures.forks: Limit(0, round(clues * max(0, wanted.fork_share) + 2 * squares + slack)),
        measures.winding: near(wanted.winding, 1.5, WINDING_WEIGHT * area / 100),
    }
    for size, share in wanted.shares.items():
        limits[measures.islands_of(size)] = near(
            clues * share, slack * (size > 1), SHARE_WEIGHTS.get(size, 2)
        )
    return limits


def _for_set_values(limits: Limits[Look], plan: CluePlan, wanted: Proportions) -> Limits[Look]:
    """Leave the sizes to the values, except that small ones must not crowd out the others."""
    if len(plan.values) == 1:  # so few boards have one value that more limits would leave none
        return {measure: limits[measure] for measure in (measures.squares, measures.land_corners)}
    limits = without(limits, measures.clues, measures.largest, *map(measures.islands_of, wanted.shares))
    most = math.ceil(1.1 * wanted.clues / max(1, len(plan.values)))
    return {
        **limits,
        **{measures.islands_of(size): Limit(0, most, 2) for size in sorted(plan.values)[:-1]},
        measures.land: Limit(limits[measures.land].least - wanted.area // 33),
        measures.winding: limits[measures.winding]._replace(weight=WINDING_WEIGHT / 3),
    }


def _for_large_board(limits: Limits[Look]) -> Limits[Look]:
    """Keep only the limits that stop a chore, with some room. The others would slow the search."""
    kept = measures.clues, measures.islands_of(1), measures.islands_of(2)
    return {
        each: Limit(0, LARGE_BOARD_ROOM * limit.most, 2) for each, limit in limits.items() if each in kept
    }


def _loosened(limits: Limits[Look], plan: CluePlan) -> Limits[Look]:
    """Keep only the limits that stop a chore, since a setter's clues leave the search few choices."""
    if any(number >= SMALLEST_WALLED_GIANT for number in (*plan.numbers.values(), *plan.values)):
        return {}
    kept = measures.islands_of(1), measures.islands_of(2), measures.squares
    return {each: Limit(0, limit.most + 2, limit.weight) for each, limit in limits.items() if each in kept}
