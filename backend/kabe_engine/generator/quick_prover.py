"""Finding proofs quickly while a puzzle is made. The grader has the last word on their sizes."""

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.proof import LARGEST_SMALL_PROOF, Case, Proof
from kabe_engine.logic.proof_search import ProofSearch
from kabe_engine.logic.replay import shortened
from kabe_engine.logic.technique import Marks, Methods, Position
from kabe_engine.logic.trial import Trials, WorkMeter

MOST_ROUNDS = 3
"""A what-if that takes more rounds than this is seldom short, so `what_if` does not wait for it."""
NESTED_WORK = 600
"""This is as much as the grader spends to beat a proof of size 9 with a split inside a what-if."""


class QuickProver:
    """A quick prover serves one solve of one draft. `wanted` is always some marks of the draft's solution."""

    def __init__(self, methods: Methods, deadline: Deadline) -> None:
        self._methods = methods
        self._meter = WorkMeter(deadline)
        self._failures: dict[Marks, int] = {}
        """For each guess that led nowhere, the work done by then. Those tried longest ago are tried first."""

    def what_if(self, position: Position, wanted: Marks, largest: int) -> Proof | None:
        """Return a what-if of size 1 if there is one, or else the first that is no larger than `largest`."""
        guesses = ProofSearch(position, self._methods, wanted, self._meter).wrong_guesses()
        guesses.sort(key=lambda guess: self._failures.get(guess, 0))
        trials = Trials(self._methods.techniques, self._meter)
        for rounds in (0, min(largest - 1, MOST_ROUNDS)):
            for guess in guesses:
                trial = trials.of(position, guess).advance(rounds)
                if trial.is_broken and (
                    case := shortened(trial, len(trial.rounds), Case(guess), None, largest, self._meter)
                ):
                    return Proof((case,))
                if rounds:
                    self._failures[guess] = self._meter.spent
        return None

    def proof(self, position: Position, wanted: Marks, enough: int, largest: int | None) -> Proof | None:
        """Return any what-if up to the size `enough`, or else the smallest proof, if that is small.

        So the largest proof of a solve is the puzzle's hardest step, if it is larger than `enough`.
        With `largest`, any what-if up to that size will do, unless `enough` is 0.
        """
        if largest and enough:
            return self.what_if(position, wanted, largest)
        if enough > 1 and (proof := self.what_if(position, wanted, enough)):
            return proof
        search = ProofSearch(position, self._methods, wanted, self._meter)
        return search.smallest(search.wrong_guesses(), largest or LARGEST_SMALL_PROOF, NESTED_WORK)
