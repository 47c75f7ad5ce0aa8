"""What one Nurikabe should look like, and how far some islands are from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from kabe_engine.core.squares import squares_within
from kabe_engine.generator.clue_plan import CluePlan, rim_of

SMALL = 2
SMALLEST_OVERGROWN = 12


@dataclass(frozen=True)
class Style:
    """A style has demands, which a puzzle must meet, and limits, which it should keep.

    Without the limits, a search would fill the board with 1s and 2s, which are the easiest to solve.
    """

    plan: CluePlan
    largest: int
    """No island grows beyond this size, unless the plan gives its number."""
    clues: range
    most_ones: int
    most_small: int
    """The most islands of up to SMALL cells."""
    most_squares: int
    """The most 2x2 squares of land."""
    least_land: int
    least_rim_clues: int
    least_corners: int
    """The least number of the board's corners that are land."""
    most_straight: int
    """The most islands of three or more cells that are a straight line."""
    giant: int = 0
    """Some island must have at least this many cells."""
    run: int = 0
    """If it is not 0, the clues must be the numbers from 1 to this, each once."""

    def size_limit(self, clue: int) -> int:
        """Return the size at which a clue's island stops growing.

        A given giant has one shape only if it fills its space. So it may overgrow, and its misfit then leads
        the search to narrow that space.
        """
        number = self.plan.numbers.get(clue, 0)
        return number * 3 // 2 if number >= SMALLEST_OVERGROWN else number or self.largest

    def is_short(self, clue: int, size: int) -> bool:
        """Tell whether the clue's island should grow on from this size, to meet the plan."""
        if clue in self.plan.numbers:
            return size < self.size_limit(clue)
        return size < self.largest and self._distances[size] > 0

    def misfit(self, islands: Mapping[int, int]) -> int:
        """Count the cells that the islands have too many or too few for the demands."""
        plan, misfit = self.plan, 0
        if plan.values or plan.numbers:
            for clue, cells in islands.items():
                size = cells.bit_count()
                misfit += abs(plan.numbers[clue] - size) if clue in plan.numbers else self._distances[size]
        if self.giant or self.run:
            sizes = sorted(map(int.bit_count, islands.values()), reverse=True) + [0] * self.run + [0]
            misfit += max(0, self.giant - sizes[0])
            if self.run:
                misfit += sum(abs(size - max(0, self.run - place)) for place, size in enumerate(sizes))
        return misfit

    def faults(self, islands: Mapping[int, int], land: int) -> int:
        """Count how far the islands are outside the limits. One too many counts as two cells too few."""
        sizes = list(map(int.bit_count, islands.values()))
        ones, stride = sizes.count(1), self.plan.grid.stride
        not_bent = [
            cells for cells in islands.values() if not (cells & cells >> 1 and cells & cells >> stride)
        ]
        straight = len(not_bent) - ones - sizes.count(SMALL)
        excesses = (
            2 * (len(sizes) - self.clues[-1]),
            2 * (self.clues[0] - len(sizes)),
            2 * (ones - self.most_ones),
            2 * (ones + sizes.count(SMALL) - self.most_small),
            2 * (squares_within(self.plan.grid, land).bit_count() - self.most_squares),
            self.least_land - sum(sizes),
            self.least_rim_clues - (sum(islands) & self._rim).bit_count(),
            2 * (self.least_corners - (land & self._corners).bit_count()),
            straight - self.most_straight,
        )
        return sum([excess for excess in excesses if excess > 0])

    @cached_property
    def _rim(self) -> int:
        return rim_of(self.plan.grid, self.plan.grid.all)

    @cached_property
    def _corners(self) -> int:
        grid = self.plan.grid
        return grid.bits((0, grid.width - 1, grid.width * (grid.height - 1), grid.width * grid.height - 1))

    @cached_property
    def _distances(self) -> list[int]:
        """For each size, this is how far it is from the nearest that the plan allows."""
        sizes = range(self.plan.grid.all.bit_count() + 1)
        return [min((abs(size - value) for value in self.plan.values), default=0) for size in sizes]
