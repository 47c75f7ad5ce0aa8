"""Drawing a style for a Nurikabe: one idea for its numbers, and one for where they stand.

The chances follow the statistics of published puzzles.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from kabe_engine.core.bits import bit_grid
from kabe_engine.generator.clue_plan import CluePlan
from kabe_engine.generator.layouts import with_layout
from kabe_engine.generator.protocol import FEWEST_CELLS_FOR_IDEAS, PuzzleSpec
from kabe_engine.kinds.nurikabe.generator.proportions import (
    LAND_SHARE,
    Proportions,
    random_proportions,
    style_of,
)
from kabe_engine.kinds.nurikabe.generator.style import Style
from kabe_engine.logic.proof import EXPERT_TIER

MOST_FAILED_IDEAS = 6
"""After this many failed attempts, the style is a plain one."""
MOST_CELLS_FOR_STRICT_NUMBERS = 200
"""On a larger board, a search that keeps to one value or to a run takes too long."""
LAYOUT_WEIGHTS = {
    "free": 34,
    "turn": 22,
    "mirror": 1,
    "both": 2,
    "quarter": 2,
    "rows": 3,
    "chessboard": 1,
    "inside": 3,
    "corners": 3,
    "figures": 11,
    "rim": 8,
    "pairs": 6,
}
SOFT_LAYOUTS = ("free", "rim", "pairs")
"""These set limits and make no demands, so they leave the search all its edits."""
PLAIN_CHANCE = 0.2
"""A draw that has no idea at all is kept with this chance."""

Idea = Callable[[Proportions, Random], Proportions]


def random_style(spec: PuzzleSpec, failures: int, random: Random) -> Style:
    """Draw a style that keeps the theme. It has ideas of its own only where the theme leaves room."""
    plan = CluePlan.of(spec.theme, bit_grid(spec.width, spec.height))
    wanted = random_proportions(spec, failures, random)
    if spec.theme.sets_the_look or spec.area < FEWEST_CELLS_FOR_IDEAS or failures > MOST_FAILED_IDEAS:
        return style_of(plan, wanted)
    idea, layout = _random_ideas(spec, random)
    while idea is _mixed and layout == "free" and random.random() > PLAIN_CHANCE:
        idea, layout = _random_ideas(spec, random)
    if layout == "rim":
        wanted = replace(
            wanted, outwardness=random.uniform(2.1, 2.6), diagonal_share=wanted.diagonal_share / 2
        )
    if layout == "pairs":
        wanted = replace(
            wanted, diagonal_share=random.uniform(0.85, 1.05), outwardness=wanted.outwardness - 0.7
        )
    return style_of(with_layout(plan, layout, False, random), idea(wanted, random))


def _random_ideas(spec: PuzzleSpec, random: Random) -> tuple[Idea, str]:
    ideas = [
        idea
        for idea in IDEA_WEIGHTS
        if spec.area <= MOST_CELLS_FOR_STRICT_NUMBERS or idea not in STRICT_IDEAS
    ]
    (idea,) = random.choices(ideas, [IDEA_WEIGHTS[each][spec.tier - 1] for each in ideas])
    # A set layout leaves too few edits for a search that keeps to strict numbers, or seeks a rare proof.
    is_open = spec.theme.symmetry is None and idea not in STRICT_IDEAS and spec.tier < EXPERT_TIER
    layouts = list(LAYOUT_WEIGHTS if is_open else SOFT_LAYOUTS)
    return idea, random.choices(layouts, [LAYOUT_WEIGHTS[each] for each in layouts])[0]


def _mixed(wanted: Proportions, _: Random) -> Proportions:
    return wanted


def _one_value(wanted: Proportions, random: Random) -> Proportions:
    return replace(wanted, values=frozenset(random.choices((3, 4, 5, 6), (7, 6, 3, 1))))


def _few_values(wanted: Proportions, random: Random) -> Proportions:
    """Use two neighbouring numbers, or three that lie on both sides of the usual size of an island."""
    if random.getrandbits(1):
        (low,) = random.choices((2, 3, 4, 5), (4, 5, 2, 1))
        return replace(wanted, values=frozenset((low, low + random.choice((1, 1, 1, 2, 3)))))
    values = random.randint(1, 3), random.randint(3, 5), random.randint(3, max(3, wanted.largest))
    return replace(wanted, values=frozenset(values))


def _odd_or_even(wanted: Proportions, random: Random) -> Proportions:
    return replace(wanted, values=frozenset(range(random.randint(1, 2), max(6, wanted.largest) + 1, 2)))


def _run(wanted: Proportions, _: Random) -> Proportions:
    """Use each number from 1 up once, as far as makes the usual amount of land."""
    return replace(wanted, run=round(math.sqrt(2 * LAND_SHARE * wanted.area) - 0.5))


def _favourite(wanted: Proportions, random: Random) -> Proportions:
    """Give over half of the islands one size."""
    (size,) = random.choices((2, 3, 4), (6, 3, 2))
    shares = {each: share / 2 for each, share in wanted.shares.items()} | {size: random.uniform(0.58, 0.72)}
    return replace(
        wanted,
        shares=shares,
        clues=wanted.clues * (1.2 - size / 15),
        largest=max(size + 1, wanted.largest + (size == 2)),
    )


def _nothing_small(wanted: Proportions, _: Random) -> Proportions:
    largest = max(6, wanted.largest)
    return replace(wanted, values=frozenset(range(3, largest + 1)))


def _nothing_large(wanted: Proportions, random: Random) -> Proportions:
    return replace(wanted, values=frozenset(range(random.choice((1, 1, 2)), 5)))


def _giant(wanted: Proportions, random: Random) -> Proportions:
    giant = round(min(math.isqrt(wanted.area), 14) * (1 + min(1.2, random.expovariate(2.5))))
    return replace(wanted, giant=giant, clues=max(2, wanted.clues - giant / 8))


def _large_numbers(wanted: Proportions, random: Random) -> Proportions:
    """Use few clues, many of which have two digits on a larger board."""
    return replace(
        wanted,
        clues=max(3, wanted.clues * random.uniform(0.55, 0.75)),
        largest=wanted.largest + random.randint(2, 5),
        shares={size: share / 2 for size, share in wanted.shares.items()},
    )


IDEA_WEIGHTS: dict[Idea, tuple[float, ...]] = {
    _mixed: (60, 54, 44, 44, 35),
    _one_value: (5, 9, 16, 14, 0),
    _few_values: (8, 7, 7, 7, 2),
    _odd_or_even: (1, 1, 1, 1, 1),
    _run: (0, 1, 1, 1, 1),
    _favourite: (10, 12, 9, 9, 12),
    _nothing_small: (0, 1, 5, 5, 3),
    _nothing_large: (8, 2, 1, 1, 0),
    _giant: (8, 14, 16, 15, 5),
    _large_numbers: (0, 3, 12, 9, 3),
}
"""How often each idea is drawn, by tier. One that often fails is drawn more often than it is to be seen."""
STRICT_IDEAS = (_one_value, _run)
