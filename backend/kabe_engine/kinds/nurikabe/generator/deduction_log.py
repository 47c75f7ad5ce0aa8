"""Solving a draft with the techniques, and logging the order in which its cells are decided.

The log lets a repair solve again only what an edit may have disturbed.
"""

from collections.abc import Iterable
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.proof_budget import most_proofs
from kabe_engine.generator.quick_prover import QuickProver
from kabe_engine.kinds.nurikabe.generator.ambiguity import swappable_cells
from kabe_engine.kinds.nurikabe.generator.draft import Draft
from kabe_engine.kinds.nurikabe.techniques import SPLITTERS, TECHNIQUES
from kabe_engine.kinds.nurikabe.techniques.analysis import Clues
from kabe_engine.kinds.nurikabe.techniques.geometry import surroundings
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.proof import LARGEST_HARD_PROOF
from kabe_engine.logic.propagate import applied, easiest_matches, up_to_tier
from kabe_engine.logic.technique import HARD_TIER, Methods

METHODS = Methods(TECHNIQUES, SPLITTERS)
CELLS_PER_PROOF = 5
"""A proof is expected to open up this many cells, or half a row of a large board."""


class DeductionRound(NamedTuple):
    """In one round, the easiest technique that applies marks all that it finds. These are its cells."""

    tier: int
    cells: int
    size: int = 1
    """A round that is a proof has that proof's size."""


class DeductionLog(NamedTuple):
    """The rounds in which the techniques solved a draft, and the cells that they left undecided."""

    draft: Draft
    rounds: list[DeductionRound]
    undecided: int

    @property
    def hardest(self) -> int:
        return max((entry.size for entry in self.rounds), default=1)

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
        for tier, cells, size in self.rounds:
            if lost := cells & doubtful:
                # A mark beside an island bears on how all of that island is finished.
                doubtful |= surroundings(grid, lost | grid.flood(grid.grow(lost) & land, land))
            if lost != cells:
                rounds.append(DeductionRound(tier, cells ^ lost, size))
        return rounds


def deduce(
    draft: Draft, tier: int, deadline: Deadline, start: Iterable[DeductionRound] = (), enough: int = 1
) -> DeductionLog:
    """Apply techniques and proofs up to `tier`, easiest first, until the board is done or none applies.

    The marks of the rounds in `start` are taken as already known. At the expert's tier, no time is spent on
    finding a smaller proof than one of the size `enough`.
    """
    rounds = list(start)
    clues = Clues(draft.puzzle())
    known = clues.cells
    for entry in rounds:
        known |= entry.cells
    position = NurikabePosition(clues, known & draft.sea, known & draft.land)
    techniques = up_to_tier(TECHNIQUES, tier)
    prover, solution = QuickProver(METHODS, deadline), (draft.sea, draft.land)
    while before := position.undecided:
        deadline.check()
        if finds := easiest_matches(position, techniques):
            position = applied(position, finds.deductions)
            rounds.append(DeductionRound(finds.technique.tier, before ^ position.undecided))
            continue
        if tier < HARD_TIER or not _is_worth_proving(draft, before, rounds):
            break
        if tier == HARD_TIER:
            proof = prover.what_if(position, solution, LARGEST_HARD_PROOF)
        else:
            proof = prover.small_proof(position, solution, max(enough, *(entry.size for entry in rounds), 1))
        if not proof:
            break
        position = position.after(*proof.conclusion(position))
        rounds.append(DeductionRound(proof.tier, before ^ position.undecided, proof.size))
    return DeductionLog(draft, rounds, position.undecided)


def _is_worth_proving(draft: Draft, undecided: int, rounds: list[DeductionRound]) -> bool:
    """Say no if the puzzle will most likely need too many proofs, or is plainly ambiguous."""
    so_far = sum(entry.tier >= HARD_TIER for entry in rounds)
    to_come = undecided.bit_count() / max(CELLS_PER_PROOF, draft.side / 2)
    return so_far + to_come <= most_proofs(draft.area) and not swappable_cells(draft, undecided)
