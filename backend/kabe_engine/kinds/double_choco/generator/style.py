"""What one Double Choco should look like, and how far some rooms are from that."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from kabe_engine.generator.clue_plan import CluePlan
from kabe_engine.generator.limits import Limit, Limits
from kabe_engine.kinds.double_choco.generator.gray_plan import GrayPlan
from kabe_engine.kinds.double_choco.generator.measures import Look, clues, ones
from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid


@dataclass(frozen=True)
class Style:
    """A style has demands, which a puzzle must meet, and limits, which it should keep.

    Without the limits, a search would fill the board with small rooms, which fit most easily.
    """

    grid: EdgeGrid
    plan: CluePlan
    colours: GrayPlan
    sizes: Mapping[int, float]
    """How readily a half of each size is tried, relative to the others."""
    limits: Limits[Look]
    neatness: float
    """How much it counts, against chance, that a half is straight or boxy."""
    shape: int = 0
    """If it is not 0, halves of this shape are tried first."""

    def barred_cells(self, size: int) -> int:
        """Return the pinned cells that may not lie in a room with halves of this size."""
        plan = self.plan
        if plan.values and size not in plan.values:
            return plan.pinned
        return sum([cell for cell, number in plan.numbers.items() if number != size])

    @property
    def most_clues(self) -> float:
        return self.limits[clues].most

    @property
    def most_ones(self) -> float:
        return self.limits.get(ones, Limit()).most

    def with_most_clues(self, most: float) -> Self:
        return replace(self, limits={**self.limits, clues: self.limits[clues]._replace(most=most)})
