"""The order in which reasoning marks a layout, and how much of that survives a change."""

from collections.abc import Iterable
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.nurikabe.generator.ambiguity import loose_cells
from kabe_engine.kinds.nurikabe.generator.draft import Layout
from kabe_engine.kinds.nurikabe.techniques import TECHNIQUES
from kabe_engine.kinds.nurikabe.techniques.analysis import Clues
from kabe_engine.kinds.nurikabe.techniques.geometry import surroundings
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.propagate import applied, easiest_matches, up_to_tier
from kabe_engine.logic.solve_path import WHAT_IF
from kabe_engine.logic.technique import LISTING_TIER
from kabe_engine.logic.what_if import Refutation, refute

CHAIN_TECHNIQUES = up_to_tier(TECHNIQUES, LISTING_TIER - 1)
"""A what-if that lists shapes on its way is slow to find and hard to read, so no puzzle is to need one."""
MOST_CHAIN_ROUNDS = 8
WHAT_IFS_PER_CELL_OF_SIDE = 0.7
"""With more than these, a puzzle is trial and error."""


class Stride(NamedTuple):
    """The cells that one round of reasoning decides."""

    tier: int
    cells: int


class Trail(NamedTuple):
    layout: Layout
    strides: list[Stride]
    undecided: int

    def rounds_of(self, tier: int) -> int:
        """How often the tiers below this one stall, though each time all that it finds is marked."""
        return sum(stride.tier == tier for stride in self.strides)

    def surviving(self, changed: int) -> list[Stride]:
        """The marks that neither lie near the changed cells nor follow, step by step, from such marks.

        It is a guess, as a few techniques look far across the board. The marks are always true,
        but may no longer be deducible: only a trail that is followed from the clues is a proof.
        """
        grid, land = self.layout.grid, self.layout.land
        doubtful = surroundings(grid, grid.grow(changed))
        strides = []
        for tier, cells in self.strides:
            if lost := cells & doubtful:
                # A mark beside an island bears on how all of that island is finished.
                doubtful |= surroundings(grid, lost | grid.flood(grid.grow(lost) & land, land))
            if lost != cells:
                strides.append(Stride(tier, cells ^ lost))
        return strides


def follow(layout: Layout, tier: int, deadline: Deadline, start: Iterable[Stride] = ()) -> Trail:
    """Reason up to the tier, easiest technique first, until the board is finished or nothing applies."""
    strides = list(start)
    clues = Clues(layout.puzzle())
    known = clues.cells
    for stride in strides:
        known |= stride.cells
    position = NurikabePosition(clues, known & layout.sea, known & layout.land)
    techniques = up_to_tier(TECHNIQUES, tier)
    while before := position.undecided:
        deadline.check()
        if finds := easiest_matches(position, techniques):
            position, used = applied(position, finds.deductions), finds.technique.tier
        elif tier == WHAT_IF.tier and (refuted := _what_if(layout, position, strides, deadline)):
            position, used = position.after(refuted.cleared, refuted.filled), tier
        else:
            break
        strides.append(Stride(used, before ^ position.undecided))
    return Trail(layout, strides, position.undecided)


def _what_if(
    layout: Layout, position: NurikabePosition, strides: list[Stride], deadline: Deadline
) -> Refutation | None:
    so_far = sum(stride.tier == WHAT_IF.tier for stride in strides)
    if so_far >= WHAT_IFS_PER_CELL_OF_SIDE * layout.side or loose_cells(layout, position.undecided):
        return None
    refuted = refute(position, CHAIN_TECHNIQUES, deadline)
    return refuted if refuted and len(refuted.rounds) <= MOST_CHAIN_ROUNDS else None
