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
from kabe_engine.generator.protocol import PuzzleSpec
from kabe_engine.kinds.double_choco.generator import patterns
from kabe_engine.kinds.double_choco.generator.gray_plan import GrayPlan
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.techniques.edges import edge_grid
from kabe_engine.logic.proof import EXPERT_TIER

SIZE_WEIGHTS = {1: 2, 2: 4, 3: 6, 4: 6, 5: 5, 6: 2.5, 7: 1.2, 8: 1.2, 9: 0.8}
LARGEST_AT_10X10 = {1: (3, 4), 2: (5, 9), 3: (5, 9), 4: (5, 9), 5: (6, 9)}
ROOMS_PER_CELL = {1: 0.25, 2: 0.195, 3: 0.18, 4: 0.17, 5: 0.17}
CLUES_PER_CELL = {1: 0.25, 2: 0.16, 3: 0.14, 4: 0.115, 5: 0.13}
BOUNDARY_SHARE = {1: 0.42, 2: 0.38, 3: 0.36, 4: 0.36, 5: 0.33}
"""By tier, the share of the edges that lie between white and gray."""
FEWEST_CELLS_FOR_IDEAS = 36
MOST_CELLS_FOR_PATTERNS = 256
"""On a larger board, it takes too long to find rooms for a gray that is settled beforehand."""
MOST_FAILED_IDEAS = 8
"""After this many failed attempts, the style is a plain one."""

Pattern = Callable[[BitGrid, Random], GrayPlan]
PATTERN_WEIGHTS: dict[Pattern, float] = {
    lambda *_: GrayPlan(): 56,
    patterns.symmetric: 25,
    patterns.striped: 6,
    patterns.tiled: 5,
    patterns.framed: 3,
    patterns.pictured: 5,
}
LAYOUT_WEIGHTS = {"free": 80, "turn": 8, "mirror": 1, "both": 1, "figures": 10}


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
    scale = random.gauss(1, 0.17 * spread)
    rooms = max(2, area * ROOMS_PER_CELL[tier] * scale)
    boundary = grid.edges.bit_count() * BOUNDARY_SHARE[tier] * random.gauss(scale**0.6, 0.1 * spread)
    largest = min(random.randint(*LARGEST_AT_10X10[tier]) + (scale < 0.85), max(3, area // 6))
    return Style(
        grid,
        CluePlan.of(spec.theme, grid),
        GrayPlan(),
        sizes={
            size: weight * random.uniform(0.4, 1.6)
            for size, weight in SIZE_WEIGHTS.items()
            if size <= largest
        },
        most_rooms=round(rooms),
        most_ones=round(rooms * random.uniform(0.12, 0.42)),
        most_clues=round(area * CLUES_PER_CELL[tier] * random.gauss(scale, 0.2 * spread)),
        boundary=range(round(0.95 * boundary), round(1.05 * boundary) + 1),
        neatness=random.uniform(0.5, 2),
        least_largest=largest - random.getrandbits(1) if area >= FEWEST_CELLS_FOR_IDEAS else 0,
    )


def _with_ideas(style: Style, spec: PuzzleSpec, random: Random) -> Style:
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
    (idea,) = random.choices((_mixed, _few_values, _repeated_shape), (82, 10, 8))
    return idea(style, random)


def _mixed(style: Style, _: Random) -> Style:
    return style


def _few_values(style: Style, random: Random) -> Style:
    values = frozenset(
        (random.randint(2, 4), random.randint(2, 6), random.randint(1, 4))[: random.randint(2, 3)]
    )
    return replace(style, plan=replace(style.plan, values=values))


def _repeated_shape(style: Style, random: Random) -> Style:
    grid = style.grid
    shape = grid.bit(grid.height // 2 * grid.width + grid.width // 2)
    for _ in range(random.randint(2, 4)):
        shape |= random_cell(grid.border(shape), random)
    return replace(style, shape=shape, least_largest=0, sizes={**style.sizes, shape.bit_count(): 10})


def _fitted_to_plan(style: Style) -> Style:
    """Drop or widen the limits that the demands contradict."""
    plan, colours, area = style.plan, style.colours, style.grid.all.bit_count()
    sizes = {**dict.fromkeys(plan.numbers.values(), 1.0), **style.sizes}
    if plan.values:
        others = {size: weight / 40 for size, weight in sizes.items() if size < max(plan.values)}
        sizes = others | dict.fromkeys(sorted(plan.values), 4.0)
        style = replace(style, most_rooms=area, least_largest=0, most_ones=area if 1 in sizes else area // 25)
    if colours.white | colours.gray:
        rooms = style.most_rooms + area // 40
        style = replace(style, boundary=range(2 * area), least_largest=0, most_rooms=rooms)
        sizes = sizes if plan.values else {size: weight / 4 for size, weight in SIZE_WEIGHTS.items()} | sizes
    pinned = plan.pinned.bit_count()
    return replace(style, sizes=sizes, most_clues=max(style.most_clues, pinned + area // 25 if pinned else 0))
