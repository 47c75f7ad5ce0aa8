"""Solving a draft with the techniques, and logging the order in which its slots are decided.

The log lets a search solve again only what an edit may have disturbed.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.proof_budget import most_proofs
from kabe_engine.generator.protocol import D, Draft
from kabe_engine.generator.quick_prover import QuickProver
from kabe_engine.logic.proof import LARGEST_HARD_PROOF
from kabe_engine.logic.propagate import applied, board_of, easiest_matches, up_to_tier
from kabe_engine.logic.technique import HARD_TIER, Position

SPARE_PROOFS = 6
"""A draft for experts may go this far over the budget of proofs, for later edits to mend."""


class LoggedRound(NamedTuple):
    """In one round, the easiest method that applies marks all that it finds."""

    method: str
    tier: int
    slots: int
    size: int = 1
    """A round that is a proof has that proof's size."""


@dataclass(frozen=True)
class DeductionLog(Generic[D]):
    """The rounds in which the techniques solved a draft, and the position where they stopped."""

    draft: D
    rounds: list[LoggedRound]
    position: Position

    @cached_property
    def undecided(self) -> int:
        """The cells at the slots that are left undecided."""
        return self.draft.cells_at(self.position.undecided)

    @property
    def area(self) -> int:
        return self.position.puzzle.grid.size

    @property
    def side(self) -> int:
        """The side of a square board with about as many cells. Limits that grow with the board go by this."""
        return math.isqrt(self.area)

    @property
    def hardest(self) -> int:
        return max((entry.size for entry in self.rounds), default=1)

    def count_rounds(self, tier: int) -> int:
        """Count the rounds of this tier or higher, which is how often all the tiers below it got stuck."""
        return sum(entry.tier >= tier for entry in self.rounds)

    def unaffected_rounds(self, edited: D) -> list[LoggedRound]:
        """Return the rounds without the marks near an edit, or near marks that were dropped earlier.

        This is a guess, as a few techniques look far across the board. The marks that are kept are always
        true, but may no longer be deducible, so only a log that starts from the clues is a proof.
        """
        doubtful = edited.slots_near_changes(self.draft)
        rounds = []
        for entry in self.rounds:
            if not (lost := entry.slots & doubtful):
                rounds.append(entry)
                continue
            doubtful |= self.draft.slots_resting_on(lost)
            if lost != entry.slots:
                rounds.append(LoggedRound(entry.method, entry.tier, entry.slots ^ lost, entry.size))
        return rounds

    def has_one_solution(self, deadline: Deadline) -> bool:
        """Ask the exact solver whether the undecided slots can be finished in only one way."""
        search = self.draft.search(board_of(self.position), deadline)
        return search.find(search.find()) is None


def deduce(draft: D, tier: int, deadline: Deadline, start: Iterable[LoggedRound] = ()) -> DeductionLog[D]:
    """Apply plain techniques up to `tier`, easiest first, until the board is done or none applies.

    The marks of the rounds in `start` are taken as already known.
    """
    rounds = list(start)
    known = 0
    for entry in rounds:
        known |= entry.slots
    return DeductionLog(draft, rounds, _deduced(draft, draft.position(known), tier, rounds, deadline))


def prove(plain: DeductionLog[D], tier: int, enough: int, deadline: Deadline) -> DeductionLog[D]:
    """Go on from where plain techniques stopped, with the proofs of `tier`, as far as the budget allows.

    No time is spent on finding a smaller proof than one of the size `enough`.
    """
    draft, rounds, position = plain.draft, list(plain.rounds), plain.position
    prover = QuickProver(draft.methods, deadline)
    largest = LARGEST_HARD_PROOF if tier == HARD_TIER else None
    most = most_proofs(plain.area) + (0 if largest else SPARE_PROOFS)
    while position.undecided and sum(entry.tier >= HARD_TIER for entry in rounds) < most:
        if not (proof := prover.proof(position, draft.solution, enough, largest)):
            break
        proved = position.after(*proof.conclusion(position))
        rounds.append(
            LoggedRound(proof.method.id, proof.tier, position.undecided ^ proved.undecided, proof.size)
        )
        position = _deduced(draft, proved, tier, rounds, deadline)
        enough = enough and max(enough, proof.size)
    return DeductionLog(draft, rounds, position)


def _deduced(
    draft: Draft, position: Position, tier: int, rounds: list[LoggedRound], deadline: Deadline
) -> Position:
    """Return the position where plain techniques stop, and add their rounds to the list."""
    techniques = up_to_tier(draft.methods.techniques, tier)
    while (before := position.undecided) and (finds := easiest_matches(position, techniques)):
        deadline.check()
        position = applied(position, finds.deductions)
        rounds.append(LoggedRound(finds.technique.id, finds.technique.tier, before ^ position.undecided))
    return position
