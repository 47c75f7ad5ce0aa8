"""What one Double Choco should look like, and how far some rooms are from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kabe_engine.generator.clue_plan import CluePlan
from kabe_engine.kinds.double_choco.generator.gray_plan import GrayPlan
from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid

EDGES_PER_FAULT = 3


def half_size(room: int) -> int:
    return room.bit_count() // 2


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
    most_rooms: int
    most_ones: int
    most_clues: int
    boundary: range
    """The wanted number of edges between white and gray. With few, the halves are well hidden."""
    neatness: float
    """How much it counts, against chance, that a half is straight or boxy."""
    least_largest: int = 0
    """Some half should have at least this many cells."""
    shape: int = 0
    """If it is not 0, halves of this shape are tried first."""

    def barred_cells(self, size: int) -> int:
        """Return the pinned cells that may not lie in a room with halves of this size."""
        plan = self.plan
        if plan.values and size not in plan.values:
            return plan.pinned
        return sum([cell for cell, number in plan.numbers.items() if number != size])

    def faults(self, rooms: Sequence[int], gray: int, clued: int) -> int:
        """Count how far a draft is outside the limits."""
        sizes = list(map(half_size, rooms))
        boundary = self.grid.around(gray).bit_count()
        values = self.plan.values or ({self.shape.bit_count()} if self.shape else ())
        excesses = (
            len(sizes) - self.most_rooms,
            sizes.count(1) - self.most_ones,
            2 * (clued.bit_count() - self.most_clues),
            max(boundary - self.boundary[-1], self.boundary[0] - boundary) // EDGES_PER_FAULT,
            2 * (self.least_largest - max(sizes)),
            sum(size not in values for size in sizes) - len(sizes) // 4 if values else 0,
        )
        return sum([excess for excess in excesses if excess > 0])
