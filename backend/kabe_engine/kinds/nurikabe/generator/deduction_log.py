"""Solving a draft with the techniques, and logging the order in which its cells are decided.

The log lets a repair solve again only what an edit may have disturbed.
"""

from collections.abc import Iterable
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.proof_budget import proof_within_budget
from kabe_engine.kinds.nurikabe.generator.ambiguity import swappable_cells
from kabe_engine.kinds.nurikabe.generator.draft import Draft
from kabe_engine.kinds.nurikabe.techniques import SPLITTERS, TECHNIQUES
from kabe_engine.kinds.nurikabe.techniques.analysis import Clues
from kabe_engine.kinds.nurikabe.techniques.geometry import surroundings
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.proof import Proof
from kabe_engine.logic.propagate import applied, easiest_matches, up_to_tier
from kabe_engine.logic.technique import HARD_TIER, Methods

METHODS = Methods(TECHNIQUES, SPLITTERS)


class DeductionRound(NamedTuple):
    """In one round, the easiest technique that applies marks all that it finds. These are its cells."""

    tier: int
    cells: int


class DeductionLog(NamedTuple):
    """The rounds in which the techniques solved a draft, and the cells that they left undecided."""

    draft: Draft
    rounds: list[DeductionRound]
    undecided: int

    def count_rounds(self, tier: int) -> int:
        """Count the rounds of this tier, which is how often all the tiers below it got stuck."""
        return sum(entry.tier == tier for entry in self.rounds)

    def unaffected_rounds(self, changed: int) -> list[DeductionRound]:
        """Return the rounds without the marks near the changed cells, or near marks dropped earlier.

        This is a guess, as a few techniques look far across the board. The marks that are kept are always
        true, but may no longer be deducible, so only a log that starts from the clues is a proof.
        """
        grid, land = self.draft.grid, self.draft.land
        doubtful = surroundings(grid, grid.grow(changed))
        rounds = []
        for tier, cells in self.rounds:
            if lost := cells & doubtful:
                # A mark beside an island bears on how all of that island is finished.
                doubtful |= surroundings(grid, lost | grid.flood(grid.grow(lost) & land, land))
            if lost != cells:
                rounds.append(DeductionRound(tier, cells ^ lost))
        return rounds


def deduce(draft: Draft, tier: int, deadline: Deadline, start: Iterable[DeductionRound] = ()) -> DeductionLog:
    """Apply the techniques up to `tier`, easiest first, until the board is finished or none applies.

    The marks of the rounds in `start` are taken as already known.
    """
    rounds = list(start)
    clues = Clues(draft.puzzle())
    known = clues.cells
    for entry in rounds:
        known |= entry.cells
    position = NurikabePosition(clues, known & draft.sea, known & draft.land)
    techniques = up_to_tier(TECHNIQUES, tier)
    while before := position.undecided:
        deadline.check()
        if finds := easiest_matches(position, techniques):
            position, used = applied(position, finds.deductions), finds.technique.tier
        elif proof := _proof(draft, position, tier, deadline):
            position, used = position.after(*proof.conclusion(position)), proof.tier
        else:
            break
        rounds.append(DeductionRound(used, before ^ position.undecided))
    return DeductionLog(draft, rounds, position.undecided)


def _proof(draft: Draft, position: NurikabePosition, tier: int, deadline: Deadline) -> Proof | None:
    """Find a proof that the tier allows, unless the puzzle is plainly ambiguous."""
    if tier < HARD_TIER or swappable_cells(draft, position.undecided):
        return None
    return proof_within_budget(position, METHODS, (draft.sea, draft.land), tier, deadline)
