"""A local search that finds solutions of very ambiguous boards, where exact search has too many choices.

This is simulated annealing. It flips a cell or two at a time between land and sea, always keeping the sea
connected and each island connected and apart. It counts the other faults (pools, wrong sizes, and known land
that is not reached) and prefers flips that lower the count. It proves nothing: it only offers solutions.
"""

from collections.abc import Iterator

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.squares import squares_meeting
from kabe_engine.kinds.nurikabe.solver.compiled.annealing import Annealing
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition

FEW_ISLANDS = 8
FLIPS_BETWEEN_CHECKS = 10_000
TEMPERATURES = (1.0, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2)
"""A flip that takes an island a cell from its size is made with probability about exp(-1 / temperature)."""


def suits_local_search(position: SolverPosition) -> bool:
    """Tell whether enough islands have many shapes. Those with few leave the search no room to move."""
    unlisted = sum(not island.shapes for island in position.islands)
    listed = len(position.islands) - unlisted
    return unlisted > 0 and (listed <= FEW_ISLANDS or listed < 2 * unlisted)


class LocalSearch:
    """A local search of one position, which goes on from where it stopped."""

    def __init__(self, position: SolverPosition) -> None:
        self._position = position
        grid = position.grid
        reached = bodies = 0
        for island in position.islands:
            reached |= island.reach
            bodies |= island.body
        self._movable = reached ^ bodies
        self._fixed = position.land & ~self._movable
        cells = (bit_indices(each) for each in (self._fixed, grid.frame, self._movable))
        self._annealing = annealing = Annealing(grid.stride, *cells)
        annealing.faults += (grid.squares & ~squares_meeting(grid, self._fixed)).bit_count()
        for island in position.islands:
            reach = island.reach.to_bytes(grid.frame.bit_length() // 8 + 1, "little")
            annealing.add_island(island.size, bit_indices(island.body), reach)
        for cell in bit_indices(self._movable & position.land):
            annealing.want(cell)

    def solutions(self) -> Iterator[int]:
        """Go through the temperatures once, and yield each solution's land."""
        position, annealing = self._position, self._annealing
        flips = min(position.tuning.flips_per_cell * self._movable.bit_count(), position.tuning.most_flips)
        for temperature in TEMPERATURES:
            left = flips // len(TEMPERATURES)
            while batch := min(left, FLIPS_BETWEEN_CHECKS):
                position.work.deadline.check()
                left -= batch - annealing.run(batch, temperature)
                if not annealing.faults:
                    land = self._fixed | sum(1 << cell for cell in annealing.taken())
                    sea = position.grid.all ^ land
                    # No flip splits the sea, but it may have started in parts.
                    if position.grid.flood(sea & -sea, sea) == sea:
                        yield land
