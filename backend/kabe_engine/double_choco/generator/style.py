"""What a board of each tier should be like."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self


@dataclass(frozen=True)
class Style:
    sizes: tuple[float, ...]
    """How often halves of one cell, two cells and so on are wanted, relative to each other."""
    clueless: float
    """The share of the rooms that should have no clue."""
    spare_clues: float
    """The most clues that are not the first in their room, as a share of the rooms."""
    hiding: float
    """How much it counts, against chance, that a half blends into its neighbours."""
    cells_per_step: int
    """A puzzle takes one step of its own tier, and another for each so many cells."""

    def varied(self, random: Random) -> Self:
        """The style with a leaning to some sizes, so that boards differ in feel."""
        return replace(self, sizes=tuple(weight * random.uniform(0.4, 1.6) for weight in self.sizes))


STYLES = {
    1: Style((4, 6, 5, 2), clueless=0.1, spare_clues=0.5, hiding=0.1, cells_per_step=100),
    2: Style((3, 4, 6, 6, 5, 3, 1, 0.3), clueless=0.25, spare_clues=0.05, hiding=0.5, cells_per_step=20),
    3: Style((3, 5, 6, 6, 4, 3, 1, 0.5, 0.2), clueless=0.25, spare_clues=0.1, hiding=0.5, cells_per_step=30),
    4: Style((3, 5, 6, 6, 4, 3, 1, 0.5, 0.2), clueless=0.3, spare_clues=0.1, hiding=0.5, cells_per_step=30),
    5: Style((3, 5, 6, 6, 4, 3, 1, 0.5), clueless=0.3, spare_clues=0.1, hiding=0.5, cells_per_step=100),
}
