"""What one Nurikabe should look like, and how far some islands are from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from kabe_engine.generator.clue_plan import CluePlan
from kabe_engine.generator.limits import Limits, count_faults
from kabe_engine.kinds.nurikabe.generator.measures import Look
from kabe_engine.kinds.nurikabe.techniques.geometry import surroundings, touching

SMALLEST_WALLED_GIANT = 12
"""An island of this size seldom has one shape, unless other islands wall it in and it fills the space."""
OPEN_SHORE_FAULTS = 3
MOST_CELLS_FOR_WALLING_IN = 200
"""On a larger board, walling in a giant that the seed drew takes longer than it saves."""


@dataclass(frozen=True)
class Style:
    """A style has demands, which a puzzle must meet, and limits, which it should keep.

    Without the limits, a search would fill the board with 1s and 2s, which are the easiest to solve.
    """

    plan: CluePlan
    largest: int
    """No island grows beyond this size, unless the plan gives its number."""
    first_clues: int
    """A first draft starts from about this many clues."""
    limits: Limits[Look]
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
        return number * 3 // 2 if number >= SMALLEST_WALLED_GIANT else number or self.largest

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
        faults = count_faults(self.limits, Look(self.plan.grid, islands, land))
        return faults + OPEN_SHORE_FAULTS * self.open_shore(islands, land).bit_count()

    def open_shore(self, islands: Mapping[int, int], land: int) -> int:
        """Return the sea beside the giants that no other island is near enough to decide."""
        if not (giants := self.giants(islands)):
            return 0
        grid, others = self.plan.grid, land ^ sum(giants)
        beside_one = beside_two = 0
        for shore in map(grid.border, giants):
            beside_one, beside_two = beside_one | shore, beside_two | beside_one & shore
        walled = grid.grow(others) | surroundings(grid, others) & ~beside_two
        return beside_one & ~walled & ~touching(grid, self.plan.pinned)[1]

    def giants(self, islands: Mapping[int, int]) -> list[int]:
        """List the islands that are to be walled in."""
        if self.giant and self.plan.grid.all.bit_count() <= MOST_CELLS_FOR_WALLING_IN:
            return [max(islands.values(), key=int.bit_count, default=0)]
        return [islands[clue] for clue in self.given_giants]

    @cached_property
    def given_giants(self) -> list[int]:
        return [clue for clue, number in self.plan.numbers.items() if number >= SMALLEST_WALLED_GIANT]

    @cached_property
    def _distances(self) -> list[int]:
        """For each size, this is how far it is from the nearest that the plan allows."""
        sizes = range(self.plan.grid.all.bit_count() + 1)
        return [min((abs(size - value) for value in self.plan.values), default=0) for size in sizes]
