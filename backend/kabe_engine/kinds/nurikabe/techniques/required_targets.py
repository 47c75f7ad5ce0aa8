"""Places that some island has to get to: land without a clue, and 2x2 squares without land.

A target is a set of cells of which the island must hold at least one. For unclued land, the target
is that land's neighbourhood.
"""

from typing import NamedTuple

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells, squares_meeting, squares_within
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_rules.text.message import Message

MAX_NEED = 40
"""The work grows with the square of an island's need, and one that needs more can go almost anywhere."""


class Target(NamedTuple):
    """A 2x2 square without land, or the neighbourhood of unclued land together with that land."""

    cells: int
    unclued: int = 0

    @property
    def shown(self) -> int:
        """These are the cells to highlight when a sentence names the target."""
        return self.unclued or self.cells

    def name(self, position: NurikabePosition) -> Message:
        if self.unclued:
            return Message("nurikabe.phrase.land-at", place=phrases.place(position, self.unclued))
        return phrases.square(position, self.cells)


def own_targets(position: NurikabePosition, island: Island) -> list[Target]:
    """List the targets that only this island can reach."""
    its_alone = island.reach & ~position.shared_reach
    return targets_within(position, its_alone, its_alone)


def targets_within(position: NurikabePosition, cells: int, meeting: int) -> list[Target]:
    """List the targets with a cell in `meeting`: unclued land, and squares that have only sea or `cells`."""
    grid = position.grid
    targets = [Target(around, unclued) for unclued, around in position.unclued_groups if unclued & meeting]
    without_land = position.filled | position.undecided & (cells | ~position.reach)
    squares = squares_within(grid, without_land) & squares_meeting(grid, meeting)
    return targets + [Target(square_cells(grid, corner)) for corner in single_bits(squares)]


def islands_reaching(position: NurikabePosition, target: int, unclued: int = 0) -> int:
    """Return the cells of the islands that can get to the target and still take in all of `unclued`."""
    return sum(
        island.cells
        for island in position.islands
        if island.reach & (unclued or target) and island.route(target, unclued) is not None
    )


def ways_there(position: NurikabePosition, islands: int, target: int, unclued: int = 0) -> int:
    """Return the islands that have these cells, with every way from them to the target, for a picture."""
    for island in position.islands:
        if island.cells & islands:
            islands |= island.ways_to(target, unclued) & position.undecided
    return islands


def lost_reach(position: NurikabePosition, island: Island, target: int, unclued: int = 0) -> int:
    """Return the cells that no island reaches any more, given that this one must go to the target."""
    its_alone = island.reach & position.undecided & ~position.shared_reach
    if not its_alone or not island.must_grow or island.need > MAX_NEED:
        return 0
    return its_alone & ~island.reach_via(target, unclued)
