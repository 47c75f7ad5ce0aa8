"""Drawing a style for a Double Choco: an idea for its gray, one for its rooms, and one for its clues.

The chances and ranges follow the statistics of published puzzles.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from kabe_engine.core.bits import BitGrid
from kabe_engine.generator.clue_plan import CluePlan, random_cell
from kabe_engine.generator.layouts import with_layout
from kabe_engine.generator.limits import Limit, Limits, near, without
from kabe_engine.generator.protocol import FEWEST_CELLS_FOR_IDEAS, PuzzleSpec
from kabe_engine.kinds.double_choco.generator import measures, patterns
from kabe_engine.kinds.double_choco.generator.gray_plan import GrayPlan
from kabe_engine.kinds.double_choco.generator.measures import Look
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.techniques.edges import edge_grid
from kabe_engine.logic.proof import EXPERT_TIER
from kabe_engine.logic.technique import MEDIUM_TIER

SIZE_WEIGHTS = {1: 1.5, 2: 3.5, 3: 6, 4: 6, 5: 5, 6: 2.5, 7: 1.2, 8: 1.2, 9: 0.8}
LARGEST_AT_10X10 = {1: (3, 4), 2: (5, 9), 3: (5, 9), 4: (5, 9), 5: (6, 9)}
ROOMS_PER_CELL = {1: 0.25, 2: 0.16, 3: 0.15, 4: 0.15, 5: 0.15}
CLUES_PER_CELL = {1: 0.25, 2: 0.145, 3: 0.13, 4: 0.11, 5: 0.13}
BOUNDARY_SHARE = {1: 0.42, 2: 0.34, 3: 0.335, 4: 0.33, 5: 0.32}
"""By tier, the share of the edges that lie between white and gray."""
BEGINNER_LIMITS: Limits[Look] = {
    measures.loops: Limit(0, 0, 3),
    measures.walls_between_equals: Limit(0, 0, 1 / 2),
}
LEAN_TO_LARGE = 6
USUAL_SIZE = 3.5
MOST_CELLS_FOR_PATTERNS = 256
"""On a larger board, it takes too long to find rooms for a gray that is settled beforehand."""
MOST_FAILED_IDEAS = 8
"""After this many failed attempts, the style is a plain one."""

Pattern = Callable[[BitGrid, Random], GrayPlan]
PATTERN_WEIGHTS: dict[Pattern, float] = {
    lambda *_: GrayPlan(): 53,
    patterns.symmetric: 20,
    patterns.striped: 3,
    patterns.tiled: 7,
    patterns.mosaic: 10,
    patterns.framed: 2,
    patterns.pictured: 4,
}
LAYOUT_WEIGHTS = {"free": 73, "turn": 3, "mirror": 1, "both": 1, "corners": 3, "inside": 2, "figures": 17}
PLAIN_CHANCE = 0.35
"""A draw that has no idea at all is kept with this chance."""


def random_style(spec: PuzzleSpec, failures: int, random: Random) -> Style:
    """Draw a style that keeps the theme. It has ideas of its own only where the theme leaves room."""
    grid, theme = edge_grid(spec.width, spec.height), spec.theme
    style = _plain_style(spec, random)
    if "gray" in theme.flags:
        gray = grid.bits(theme.flags["gray"])
        style = replace(style, colours=GrayPlan(grid.all ^ gray, gray), sizes=SIZE_WEIGHTS)
    elif not theme.sets_the_look and spec.area >= FEWEST_CELLS_FOR_IDEAS and failures <= MOST_FAILED_IDEAS:
        style = _with_ideas(style, spec, random)
    return _fitted_to_plan(style)


def _plain_style(spec: PuzzleSpec, random: Random) -> Style:
    grid, area, tier = edge_grid(spec.width, spec.height), spec.area, spec.tier
    spread = min(1, 10 / math.isqrt(area))
    scale = max(0.5, random.gauss(1, 0.26 * spread))
    rooms = max(2, area * ROOMS_PER_CELL[tier] * scale)
    boundary = grid.edges.bit_count() * BOUNDARY_SHARE[tier] * random.gauss(scale**0.6, 0.1 * spread)
    largest = min(
        random.randint(*LARGEST_AT_10X10[tier]) + 2 * (scale < 0.85), max(3, area // 6), max(SIZE_WEIGHTS)
    )
    # Where there are to be few rooms, large halves are tried first.
    lean = max(0, LEAN_TO_LARGE * (1.1 - scale))
    return Style(
        grid,
        CluePlan.of(spec.theme, grid),
        GrayPlan(),
        sizes={
            size: weight * random.uniform(0.4, 1.6) * (size / USUAL_SIZE) ** lean
            for size, weight in SIZE_WEIGHTS.items()
            if size <= largest
        },
        limits={
            measures.rooms: near(rooms, area / 100),
            measures.ones: near(
                rooms * random.gauss(0.24 + 0.4 * (scale - 1), 0.1 * spread), area / 100, 1.5
            ),
            measures.largest: Limit(
                largest - random.getrandbits(1) if area >= FEWEST_CELLS_FOR_IDEAS else 0, weight=2
            ),
            measures.clues: Limit(
                0, round(area * CLUES_PER_CELL[tier] * random.gauss(scale**0.8, 0.17 * spread)), 2
            ),
            measures.repeated_clues: Limit(0, round(area / 100 * random.choice((0, 0, 0, 0, 1, 2))), 2.5),
            measures.scatter: Limit(0, round(area / 100 * random.choice((1, 2, 3, 4, 5, 7)))),
            measures.contact: Limit(0, random.gauss(1.25, 0.12), rooms),
            measures.boundary: near(boundary, boundary / 25, 1 / 2),
            measures.bends: Limit(0, round(area * random.gauss(0.22 * scale, 0.05 * spread)), 1 / 2),
            measures.crossings: Limit(0, round(area / 100 * random.choice((0, 1, 2, 3, 5))), 1 / 2),
            measures.long_runs: Limit(0, round(area / 100 * random.choice((0, 0, 1, 2, 4, 8))), 1 / 2),
            measures.rim_imbalance: Limit(0, math.isqrt(area) // 2, 1 / 4),
            **(BEGINNER_LIMITS if tier == 1 else {}),
        },
        neatness=random.uniform(0.8, 2.6),
    )


def _with_ideas(style: Style, spec: PuzzleSpec, random: Random) -> Style:
    """Add an idea for the clues, the gray or the rooms. Only sometimes is none drawn."""
    styled = _with_random_ideas(style, spec, random)
    while styled == style and random.random() > PLAIN_CHANCE:
        styled = _with_random_ideas(style, spec, random)
    return styled


def _with_random_ideas(style: Style, spec: PuzzleSpec, random: Random) -> Style:
    grid, plan = style.grid, style.plan
    if spec.theme.symmetry is None:
        (layout,) = random.choices(list(LAYOUT_WEIGHTS), list(LAYOUT_WEIGHTS.values()))
        style = replace(style, plan=with_layout(plan, layout, True, random))
    if spec.tier == EXPERT_TIER:  # its hard patch needs a free choice of colours and sizes
        return style
    if spec.area <= MOST_CELLS_FOR_PATTERNS:
        (pattern,) = random.choices(list(PATTERN_WEIGHTS), list(PATTERN_WEIGHTS.values()))
        if spec.theme.motions:
            return replace(style, colours=patterns.symmetric(grid, random, spec.theme.motions))
        style = replace(style, colours=pattern(grid, random))
    if spec.tier == 1 or style.colours.gray or style.colours.white:
        return style
    (idea,) = random.choices((_mixed, _few_values, _favourite, _repeated_shape), (78, 7, 10, 5))
    return idea(style, random)


def _mixed(style: Style, _: Random) -> Style:
    return style


def _few_values(style: Style, random: Random) -> Style:
    values = frozenset(
        (random.randint(2, 4), random.randint(2, 6), random.randint(1, 4))[: random.randint(2, 3)]
    )
    return replace(style, plan=replace(style.plan, values=values))


def _favourite(style: Style, random: Random) -> Style:
    return _with_favourite(style, random.randint(2, 5))


def _repeated_shape(style: Style, random: Random) -> Style:
    grid = style.grid
    shape = grid.bit(grid.height // 2 * grid.width + grid.width // 2)
    for _ in range(random.randint(2, 4)):
        shape |= random_cell(grid.border(shape), random)
    return replace(_with_favourite(style, shape.bit_count()), shape=shape)


def _with_favourite(style: Style, size: int) -> Style:
    return replace(style, limits=_keeping_to(frozenset({size}), style), sizes={**style.sizes, size: 25})


def _keeping_to(sizes: frozenset[int], style: Style) -> Limits[Look]:
    """Return the style's limits, with one on the rooms of other sizes than these."""
    others = Limit(0, 1 / 3, 1.5 * style.grid.all.bit_count() * ROOMS_PER_CELL[MEDIUM_TIER])
    return {
        **without(style.limits, measures.largest, measures.rooms, measures.ones),
        measures.share_of_other_sizes(sizes): others,
    }


def _fitted_to_plan(style: Style) -> Style:
    """Drop or widen the limits that the demands contradict."""
    plan, colours, area = style.plan, style.colours, style.grid.all.bit_count()
    sizes = {**dict.fromkeys(plan.numbers.values(), 1.0), **style.sizes}
    if plan.values:
        others = {size: weight / 40 for size, weight in sizes.items() if size < max(plan.values)}
        sizes = others | dict.fromkeys(sorted(plan.values), 4.0)
        style = replace(style, limits=_keeping_to(plan.values, style))
    if colours.white | colours.gray:
        of_gray = (
            measures.boundary,
            measures.bends,
            measures.crossings,
            measures.long_runs,
            measures.rim_imbalance,
        )
        limits = without(style.limits, measures.largest, *of_gray)
        for measure in limits.keys() & {measures.rooms, measures.ones}:
            limits[measure] = limits[measure]._replace(least=0)
        style = replace(style, limits=limits)
        sizes = sizes if plan.values else {size: weight / 4 for size, weight in SIZE_WEIGHTS.items()} | sizes
    if not plan.has_free_sites:
        style = replace(style, limits=without(style.limits, measures.scatter))
    pinned = plan.pinned.bit_count()
    return replace(style, sizes=sizes).with_most_clues(
        max(style.most_clues, pinned + area // 25 if pinned else 0)
    )
