"""What the site means to offer: the week of daily puzzles, and so many featured puzzles of each sort."""

from collections import Counter
from typing import NamedTuple

from kabe_rules import LEVELS


class Sort(NamedTuple):
    """A size and a level."""

    width: int
    height: int
    level: str


WEEK = (
    Sort(8, 8, "easy"),
    Sort(10, 10, "easy"),
    Sort(8, 8, "medium"),
    Sort(10, 10, "medium"),
    Sort(10, 10, "hard"),
    Sort(12, 12, "hard"),
    Sort(12, 12, "expert"),
)
"""The week starts on Monday. Every board has an even number of cells, which Double Choco needs."""

COUNTS_BY_SIZE = {
    (6, 6): (16, 18, 16, 16, 16),
    (8, 7): (8, 20, 18, 14, 4),
    (8, 8): (10, 28, 28, 28, 6),
    (10, 10): (5, 47, 48, 50, 4),
    (12, 9): (0, 4, 4, 4, 0),
    (12, 12): (0, 2, 2, 2, 0),
    (14, 14): (0, 1, 1, 1, 0),
    (18, 10): (0, 2, 2, 2, 0),
}
"""For each width and height, the counts go from beginner to expert. As in print, 10x10 is the usual size."""

FEATURED = +Counter(
    {
        Sort(*size, level): count
        for size, counts in COUNTS_BY_SIZE.items()
        for level, count in zip(LEVELS, counts, strict=True)
    }
)
SPARES = Counter(dict.fromkeys(WEEK, 53))
"""The reserve lasts a year."""
