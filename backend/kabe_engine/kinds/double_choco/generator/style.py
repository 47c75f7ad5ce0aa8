"""What a board of each tier should be like."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self


@dataclass(frozen=True)
class Style:
    tier: int
    """The highest tier that a room may need."""
    sizes: tuple[float, ...]
    """How often halves of one cell, two cells and so on are wanted, relative to each other."""
    clueless: float
    """The share of the rooms that should have no clue."""
    spare_clues: float
    """The most clues that are not the first in their room, as a share of the rooms."""
    hiding: float
    """How much it counts, against chance, that a half blends into its neighbours."""

    def varied(self, random: Random) -> Self:
        """The style with a leaning to some sizes, so that boards differ in feel."""
        return replace(self, sizes=tuple(weight * (0.4 + 1.2 * random.random()) for weight in self.sizes))


BEGINNER = Style(1, (5, 6, 4, 1.5), clueless=0.1, spare_clues=0.4, hiding=0.1)
EASY = Style(2, (3, 4, 6, 6, 5, 3, 1, 0.3), clueless=0.25, spare_clues=0.05, hiding=0.5)
MEDIUM = Style(3, (3, 5, 6, 6, 4, 3, 1, 0.5, 0.2), clueless=0.25, spare_clues=0.1, hiding=0.5)
HARD = replace(MEDIUM, tier=4, clueless=0.3)
STYLES = {1: BEGINNER, 2: EASY, 3: MEDIUM, 4: HARD, 5: HARD}
"""By the tier ordered. An expert board is a hard one that is laid around a crux."""

CRUX = replace(MEDIUM, sizes=(0.5, 1, 3, 6, 6, 5, 2), hiding=2)
"""Large numbers in large fields are what stays unique and yet defeats a listing."""
