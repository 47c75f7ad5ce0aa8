"""The mix of island sizes that keeps a puzzle from being a chore."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from kabe_engine.generator.protocol import Order
from kabe_engine.kinds.nurikabe.generator.draft import Layout

SMALL = 2
ROOMY = 4
LAND_SHARE = 0.46
CELLS_PER_BAR = 100
CELLS_PER_TOLERATED_FAULT = 40


class Taste(NamedTuple):
    """The ranges that a tier's styles are drawn from."""

    clues_per_cell: tuple[float, float]
    small_per_clue: tuple[float, float]
    bulk_per_cell: tuple[float, float]
    largest: tuple[int, int]
    """On a small board, and on the largest."""


# Published puzzles have about 13 clues to 100 cells, a third of them 1s and 2s. The first two tiers
# can seldom finish a large island, so they get more clues and less bulk.
TASTES = {
    1: Taste((0.15, 0.18), (0.4, 0.55), (0.01, 0.04), (7, 8)),
    2: Taste((0.125, 0.145), (0.28, 0.42), (0.03, 0.06), (8, 10)),
    3: Taste((0.11, 0.145), (0.2, 0.4), (0.05, 0.11), (9, 14)),
    4: Taste((0.11, 0.14), (0.2, 0.38), (0.05, 0.11), (10, 15)),
    5: Taste((0.11, 0.14), (0.2, 0.38), (0.05, 0.11), (11, 16)),
}


@dataclass(frozen=True)
class Style:
    """What one puzzle aims at. Left alone, repairs would fill the board with 1s and 2s."""

    most_clues: int
    most_small: int
    """Islands of up to SMALL cells. Half of them may be 1s."""
    most_bars: int
    """Straight islands of ROOMY cells or more."""
    least_land: int
    least_bulk: int
    """The cells that islands have beyond their first ROOMY."""
    largest: int
    tolerance: int
    """The faults that a finished puzzle may have."""

    def eased(self) -> "Style":
        """A tenth or so more tolerant."""
        return replace(self, tolerance=self.tolerance + 1 + self.tolerance // 10)

    def faults(self, layout: Layout) -> int:
        """How far the layout is from the style. An island too many counts as two cells too few."""
        sizes = [cells.bit_count() for cells in layout.islands.values()]
        stride = layout.grid.stride
        bars = sum(
            not (cells & cells >> 1 and cells & cells >> stride)
            for cells in layout.islands.values()
            if cells.bit_count() >= ROOMY
        )
        excesses = (
            2 * (len(sizes) - self.most_clues),
            2 * (sum(size <= SMALL for size in sizes) - self.most_small),
            2 * sizes.count(1) - self.most_small,
            2 * (bars - self.most_bars),
            self.least_land - sum(sizes),
            self.least_bulk - sum(size - ROOMY for size in sizes if size > ROOMY),
        )
        return sum(excess for excess in excesses if excess > 0)


def draw_style(order: Order, failures: int, random: Random) -> Style:
    """A style for the order, more tolerant after each failure: a tiny board has few puzzles to offer."""
    area, taste = order.width * order.height, TASTES[order.tier]
    clues = 1 + area * random.uniform(*taste.clues_per_cell)
    at_a_time = 2 if order.symmetric and area % 2 == 0 else 1
    return Style(
        most_clues=at_a_time * round(clues / at_a_time),
        most_small=round(clues * random.uniform(*taste.small_per_clue)),
        most_bars=max(1, round(area / CELLS_PER_BAR)),
        least_land=int(area * LAND_SHARE) - 1,
        least_bulk=int(area * random.uniform(*taste.bulk_per_cell)),
        largest=min(taste.largest[0] + area // 120, taste.largest[1]) + failures // 4,
        tolerance=(1 + area // CELLS_PER_TOLERATED_FAULT) * (2 + failures) // 2,
    )
