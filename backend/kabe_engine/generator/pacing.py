"""What makes a solve enjoyable: a clear opening, a path across the board, and its peak in the middle."""

import math
from itertools import accumulate
from typing import NamedTuple

from kabe_engine.core.bits import bit_indices
from kabe_engine.generator.deduction_log import DeductionLog
from kabe_engine.generator.protocol import D

OPENING = 0.1
"""This share of the marks should come before the first step of the puzzle's own tier."""
MIDDLE = (0.2, 0.8)
"""A hardest step should come when the share of the marks that are made is in this range."""
LEAST_TRAVEL = 0.2
"""The last third of the marks should be centred this far from the first third, as a share of the side."""


class Pacing(NamedTuple):
    """Which of the three virtues a solve has."""

    opens_clearly: bool
    peaks_in_the_middle: bool
    travels: bool

    @property
    def flaws(self) -> int:
        return self.count(False)


def pacing_of(log: DeductionLog[D]) -> Pacing:
    """Judge a finished solve. One that never leaves the first tier has no peak to misplace."""
    *done, total = accumulate((entry.slots.bit_count() for entry in log.rounds), initial=0)
    timed = [(count / max(1, total), entry) for count, entry in zip(done, log.rounds, strict=True)]
    tier, size = max(((entry.tier, entry.size) for entry in log.rounds), default=(1, 1))
    peaks = [share for share, entry in timed if (entry.tier, entry.size) == (tier, size)]
    first = sum(entry.slots for share, entry in timed if share < 1 / 3)
    last = sum(entry.slots for share, entry in timed if share >= 2 / 3)
    return Pacing(
        tier == 1 or all(entry.tier < min(tier, 3) for share, entry in timed if share < OPENING),
        tier == 1 or any(MIDDLE[0] <= share <= MIDDLE[1] for share in peaks),
        bool(last) and math.dist(_centre(log, first), _centre(log, last)) >= LEAST_TRAVEL * log.side,
    )


def _centre(log: DeductionLog[D], slots: int) -> tuple[float, float]:
    places = [divmod(index, log.draft.grid.stride) for index in bit_indices(log.draft.cells_at(slots))]
    count = max(1, len(places))
    return sum(row for row, _ in places) / count, sum(column for _, column in places) / count
