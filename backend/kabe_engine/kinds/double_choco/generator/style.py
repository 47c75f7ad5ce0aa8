"""What a board of each tier should look like."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self


@dataclass(frozen=True)
class Style:
    """The mix of room sizes and clues that one puzzle aims at."""

    tier: int
    """The highest tier that a room may need."""
    sizes: tuple[float, ...]
    """How often halves of one cell, two cells and so on are wanted, relative to each other."""
    unclued: float
    """The share of the rooms that should have no clue."""
    extra_clues: float
    """The most clues that are not the first in their room, as a share of the rooms."""
    blending: float
    """How much it counts, against chance, that a half blends into its neighbours."""
    proved_rooms: float = 0
    """How many rooms should need a proof, for each cell of the board's side."""

    def varied(self, random: Random) -> Self:
        """Return the style with a random leaning to some sizes, so that boards differ in feel."""
        return replace(self, sizes=tuple(weight * (0.4 + 1.2 * random.random()) for weight in self.sizes))


BEGINNER = Style(1, (5, 6, 4, 1.5), unclued=0.1, extra_clues=0.4, blending=0.1)
EASY = Style(2, (3, 4, 6, 6, 5, 3, 1, 0.3), unclued=0.25, extra_clues=0.05, blending=0.5)
MEDIUM = Style(3, (3, 5, 6, 6, 4, 3, 1, 0.5, 0.2), unclued=0.25, extra_clues=0.1, blending=0.5)
HARD = replace(MEDIUM, tier=4, unclued=0.3, proved_rooms=0.35)
STYLES = {1: BEGINNER, 2: EASY, 3: MEDIUM, 4: HARD, 5: replace(HARD, proved_rooms=0.1)}
"""The style of each tier. An expert board is built round a hard patch, which brings most of its proofs."""

HARD_PATCH = replace(MEDIUM, sizes=(0.5, 1, 3, 6, 6, 5, 2), blending=2)
"""Large clues in large fields tend to keep one solution, and yet defeat every short proof."""
