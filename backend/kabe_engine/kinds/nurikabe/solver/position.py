"""A partly solved board, as the solver sees it."""

from dataclasses import dataclass

from kabe_engine.kinds.nurikabe.solver.framed_grid import FramedGrid
from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_engine.kinds.nurikabe.solver.tuning import Tuning, WorkCounter


@dataclass(slots=True)
class SolverPosition:
    """The known land and sea, and the unfinished islands.

    Deductions change a position in place. Once one of them has raised Contradiction, the position is of no
    further use.
    """

    grid: FramedGrid
    tuning: Tuning
    work: WorkCounter
    land: int
    sea: int
    claimed: int
    """The claims of all islands, finished ones included."""
    islands: list[Island]
    """The unfinished islands."""
    sea_size: int | None
    """The number of cells in the finished sea, if the clues tell."""
    rim_barrier: int
    """The frame, and the land that connects to it through sides or corners. See `sea`."""
    examined_land: int = 0
    """The land that the sea's deductions have already looked at."""
    outside_reach: int = 0
    """When this is part of a board, the cells that islands outside the part may have."""

    @property
    def undecided(self) -> int:
        return self.grid.all ^ (self.land | self.sea)

    # A cell that two islands claim would join them, so it is sea. So is a cell that an island claims
    # but cannot reach, such as the border of a finished island.
    #
    #     2 - 3   ->   2 # 3
    def update(self, index: int, island: Island) -> None:
        """Replace an island by a narrower one, and mark the land and sea that follow."""
        claim = island.claim
        self.land |= island.owned
        self.sea |= (claim ^ self.islands[index].claim) & self.claimed | claim & ~island.reach
        self.claimed |= claim
        self.islands[index] = island
        if self.land & self.sea:
            raise Contradiction
