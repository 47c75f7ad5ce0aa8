"""The mix of island sizes that a puzzle aims at, so that it resembles published ones."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from kabe_engine.generator.protocol import PuzzleSpec
from kabe_engine.kinds.nurikabe.generator.draft import Draft

SMALL = 2
LARGE = 4
LAND_SHARE = 0.46
CELLS_PER_STRAIGHT_ISLAND = 100
CELLS_PER_TOLERATED_FAULT = 40


class StyleRanges(NamedTuple):
    """The ranges from which the styles of one tier are drawn."""

    clues_per_cell: tuple[float, float]
    small_per_clue: tuple[float, float]
    extra_land_per_cell: tuple[float, float]
    largest: tuple[int, int]
    """The size limit of an island on a small board, and on the largest boards."""


# Published puzzles have about 13 clues to 100 cells, a third of them 1s and 2s. The first two tiers
# can seldom finish a large island, so they get more clues and smaller islands.
RANGES_BY_TIER = {
    1: StyleRanges((0.15, 0.18), (0.4, 0.55), (0.01, 0.04), (7, 8)),
    2: StyleRanges((0.125, 0.145), (0.28, 0.42), (0.03, 0.06), (8, 10)),
    3: StyleRanges((0.11, 0.145), (0.2, 0.4), (0.05, 0.11), (9, 14)),
    4: StyleRanges((0.11, 0.14), (0.2, 0.38), (0.05, 0.11), (10, 15)),
    5: StyleRanges((0.1, 0.125), (0.2, 0.38), (0.07, 0.13), (11, 16)),
}


@dataclass(frozen=True)
class Style:
    """The limits that one puzzle aims to keep. Without them, repairs would fill the board with 1s and 2s."""

    most_clues: int
    most_small: int
    """The most islands of up to SMALL cells. Half of them may be 1s."""
    most_straight: int
    """The most islands that are a straight line of LARGE cells or more."""
    least_land: int
    least_extra_land: int
    """The least total of the cells that islands have beyond their first LARGE."""
    largest: int
    tolerance: int
    """How many faults a finished puzzle may have."""

    def more_tolerant(self) -> "Style":
        """Return the style with about a tenth more faults allowed."""
        return replace(self, tolerance=self.tolerance + 1 + self.tolerance // 10)

    def faults(self, draft: Draft) -> int:
        """Count how far the draft is outside the limits. An island too many counts as two cells too few."""
        sizes = [cells.bit_count() for cells in draft.islands.values()]
        stride = draft.grid.stride
        straight = sum(
            not (cells & cells >> 1 and cells & cells >> stride)
            for cells in draft.islands.values()
            if cells.bit_count() >= LARGE
        )
        excesses = (
            2 * (len(sizes) - self.most_clues),
            2 * (sum(size <= SMALL for size in sizes) - self.most_small),
            2 * sizes.count(1) - self.most_small,
            2 * (straight - self.most_straight),
            self.least_land - sum(sizes),
            self.least_extra_land - sum(size - LARGE for size in sizes if size > LARGE),
        )
        return sum(excess for excess in excesses if excess > 0)


def random_style(spec: PuzzleSpec, failures: int, random: Random) -> Style:
    """Draw a style. It is more tolerant after each failed attempt, since a tiny board has few puzzles."""
    area, ranges = spec.width * spec.height, RANGES_BY_TIER[spec.tier]
    clues = 1 + area * random.uniform(*ranges.clues_per_cell)
    at_a_time = 2 if spec.symmetric and area % 2 == 0 else 1
    return Style(
        most_clues=at_a_time * round(clues / at_a_time),
        most_small=round(clues * random.uniform(*ranges.small_per_clue)),
        most_straight=max(1, round(area / CELLS_PER_STRAIGHT_ISLAND)),
        least_land=int(area * LAND_SHARE) - 1,
        least_extra_land=int(area * random.uniform(*ranges.extra_land_per_cell)),
        largest=min(ranges.largest[0] + area // 120, ranges.largest[1]) + failures // 4,
        tolerance=(1 + area // CELLS_PER_TOLERATED_FAULT) * (2 + failures) // 2,
    )
