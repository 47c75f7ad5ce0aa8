"""Drawing a style for a Nurikabe: one idea for its numbers, and one for where they stand.

The chances and ranges follow the statistics of published puzzles.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from kabe_engine.core.bits import bit_grid
from kabe_engine.generator.clue_plan import CluePlan
from kabe_engine.generator.layouts import with_layout
from kabe_engine.generator.protocol import PuzzleSpec
from kabe_engine.kinds.nurikabe.generator.style import SMALL, Style
from kabe_engine.logic.proof import EXPERT_TIER

LAND_SHARE = 0.475
CLUES_PER_CELL = {1: 0.155, 2: 0.14, 3: 0.128, 4: 0.122, 5: 0.11}
"""By tier. The first two can seldom finish a large island, so they get more clues."""
LARGEST_AT_10X10 = {1: (4, 7), 2: (5, 8), 3: (5, 9), 4: (5, 9), 5: (7, 9)}
FEWEST_CELLS_FOR_IDEAS = 36
MOST_FAILED_IDEAS = 6
"""After this many failed attempts, the style is a plain one."""
MOST_CELLS_FOR_STRICT_NUMBERS = 200
"""On a larger board, a search that keeps to one value or to a run takes too long."""
LAYOUT_WEIGHTS = {"free": 52, "turn": 26, "mirror": 2, "both": 4, "quarter": 2, "rows": 5, "figures": 7}

Idea = Callable[[Style, Random], Style]


def random_style(spec: PuzzleSpec, failures: int, random: Random) -> Style:
    """Draw a style that keeps the theme. It has ideas of its own only where the theme leaves room."""
    plan = CluePlan.of(spec.theme, bit_grid(spec.width, spec.height))
    style = _plain_style(plan, spec, failures, random)
    if spec.theme.sets_the_look:
        return _fitted_to_plan(style)
    if spec.area < FEWEST_CELLS_FOR_IDEAS or failures > MOST_FAILED_IDEAS:
        return style
    weights = {
        idea: by_tier[spec.tier - 1]
        for idea, by_tier in IDEA_WEIGHTS.items()
        if spec.area <= MOST_CELLS_FOR_STRICT_NUMBERS or idea not in STRICT_IDEAS
    }
    (idea,) = random.choices(list(weights), list(weights.values()))
    # A layout leaves too few edits for a search that keeps to strict numbers, or seeks a rare proof.
    if spec.theme.symmetry is None and idea not in STRICT_IDEAS and spec.tier < EXPERT_TIER:
        (layout,) = random.choices(list(LAYOUT_WEIGHTS), list(LAYOUT_WEIGHTS.values()))
        style = replace(style, plan=with_layout(plan, layout, False, random))
    return _fitted_to_plan(idea(style, random))


def _plain_style(plan: CluePlan, spec: PuzzleSpec, failures: int, random: Random) -> Style:
    area = spec.area
    spread = 0.12 * min(1, 10 / math.isqrt(area))
    clues = 1 + area * CLUES_PER_CELL[spec.tier] * random.gauss(1, spread) * (0.92 if area >= 64 else 1)
    largest = random.randint(*LARGEST_AT_10X10[spec.tier]) + min(area // 120, 2 * spec.tier - 1)
    small = clues * random.uniform(0.15, 0.5) + (spec.tier == 1) * clues / 8
    return Style(
        plan,
        largest=max(largest, math.ceil(1.5 * LAND_SHARE * area / clues)) + failures // 4,
        clues=range(round(0.9 * clues), round(1.04 * clues) + 1),
        most_ones=round(small * random.choice((0, 0.3, 0.5, 0.6, 0.8))) if area <= 200 else round(small / 2),
        most_small=round(small),
        most_squares=round(area / 100 * random.choice((0, 1, 2, 2, 3, 4, 5)) + area // 200),
        least_land=int(area * random.gauss(LAND_SHARE, spread / 5)),
        least_corners=random.choice((1, 2, 3, 3, 3, 4, 4)) if area >= FEWEST_CELLS_FOR_IDEAS else 0,
        most_straight=round(clues * random.uniform(0.1, 0.35)),
        least_rim_clues=round(clues * random.uniform(2.5, 6) / math.isqrt(area)),
    )


def _fitted_to_plan(style: Style) -> Style:
    """Drop or widen the limits that the demands contradict."""
    plan, area = style.plan, style.plan.grid.all.bit_count()
    large = sum(max(0, number - style.largest) for number in (*plan.numbers.values(), style.giant))
    if plan.values or plan.numbers or style.run or not plan.has_free_sites:
        pinned = plan.pinned.bit_count()
        style = replace(style, clues=range(area if plan.values else max(pinned + 2, style.clues.stop)))
    if plan.values or style.run:
        style = replace(
            style,
            largest=style.run or max(plan.values),
            least_land=style.least_land - area // 16,
            most_ones=area // 25,
        )
        if style.run or sum(value > SMALL for value in plan.values) < 2:
            style = replace(style, most_small=area, most_ones=area if style.largest <= SMALL else area // 16)
    elif not plan.has_free_sites:
        largest = max(style.largest, 3 * area // (2 * plan.pinned.bit_count()))
        style = replace(
            style, largest=largest, least_rim_clues=0, least_corners=0, most_squares=style.most_squares + 2
        )
    return replace(style, most_squares=style.most_squares + large // 2)


def _mixed(style: Style, _: Random) -> Style:
    return style


def _one_value(style: Style, random: Random) -> Style:
    return _with_values(style, *random.choices((2, 3, 4, 5, 6), (1, 4, 5, 3, 2)))


def _few_values(style: Style, random: Random) -> Style:
    """Use two or three numbers, which lie on both sides of the usual size of an island."""
    values = random.randint(1, 3), random.randint(3, 5), random.randint(3, style.largest)
    return _with_values(style, *values[: random.randint(2, 3)])


def _odd_or_even(style: Style, random: Random) -> Style:
    return _with_values(style, *range(random.randint(1, 2), max(6, style.largest) + 1, 2))


def _run(style: Style, _: Random) -> Style:
    """Use each number from 1 up once, as far as makes the usual amount of land."""
    return replace(style, run=round(math.sqrt(2 * LAND_SHARE * style.plan.grid.all.bit_count()) - 0.5))


def _giant(style: Style, random: Random) -> Style:
    side = math.isqrt(style.plan.grid.all.bit_count())
    giant = round(min(side, 14) * (1 + min(1.2, random.expovariate(2.5))))
    fewer = giant // 5
    clues = range(max(1, style.clues.start - fewer), style.clues.stop - fewer + 1)
    return replace(
        style, giant=giant, largest=giant + 2, clues=clues, most_squares=style.most_squares + fewer
    )


def _large_numbers(style: Style, random: Random) -> Style:
    """Use few clues, many of which have two digits on a larger board."""
    most = max(3, round(style.clues[-1] * random.uniform(0.5, 0.75)))
    return replace(
        style,
        clues=range(most + 1),
        largest=style.largest + random.randint(2, 7),
        most_small=style.most_small // 2,
        least_land=style.least_land * 9 // 10,
        least_rim_clues=style.least_rim_clues * 2 // 3,
        most_squares=style.most_squares + 1,
    )


def _with_values(style: Style, *values: int) -> Style:
    return replace(style, plan=replace(style.plan, values=frozenset(values)))


IDEA_WEIGHTS: dict[Idea, tuple[float, ...]] = {
    _mixed: (62, 50, 42, 44, 25),
    _one_value: (8, 10, 8, 7, 0),
    _few_values: (14, 12, 10, 10, 4),
    _odd_or_even: (4, 3, 3, 3, 3),
    _run: (0, 3, 4, 4, 4),
    _giant: (8, 16, 19, 18, 35),
    _large_numbers: (0, 6, 13, 13, 30),
}
"""How often each idea is drawn, by tier."""
STRICT_IDEAS = (_one_value, _run)
