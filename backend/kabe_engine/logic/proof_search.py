"""Finding the smallest proof of any mark, on a position where no plain technique applies.

The search goes up by size. A trial of n rounds needs at least n links, so at each size it knows which
trials could still give a proof that small, and follows no others.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from kabe_engine.core.bits import single_bits
from kabe_engine.logic.dead_ends import DeadEnds
from kabe_engine.logic.either_way import EITHER_WAY, slot_split
from kabe_engine.logic.nested_search import NestedSearch, work_to_improve
from kabe_engine.logic.proof import LARGEST_PROOF, LARGEST_SMALL_PROOF, Case, Proof
from kabe_engine.logic.replay import shortened
from kabe_engine.logic.technique import EVERYWHERE, Marks, Methods, Position, Split, Splitter
from kabe_engine.logic.trial import Trial, Trials, WorkMeter

MOST_GUESSES = 400
MOST_ROUNDS_TO_AGREE = 3
"""A true case runs on and on, so each is followed only this far."""
MARKS_TO_TRY = 3
"""Where the cases of a split agree on many marks, this many are tried for the shortest proof."""

NESTED_WORK = 8_000
"""The search for a split inside a what-if gets this much work, where there is no small proof without it."""
LONG_PROOF_DIVISOR = 4
"""A long proof is worth less, so the search for one gets that work divided by this."""


class ProofSearch:
    """One search. It supposes only marks that contradict a solution, since no others can fail."""

    def __init__(
        self,
        position: Position,
        methods: Methods,
        target: Marks,
        meter: WorkMeter,
        dead_ends: DeadEnds | None = None,
    ) -> None:
        """`target` holds marks of some solution. The proof will be of some of those."""
        self._position = position
        self._splitters = methods.splitters
        self._target = target[0] & position.undecided, target[1] & position.undecided
        self._meter = meter
        self._trials = Trials(methods.techniques, meter)
        self._dead_ends = DeadEnds() if dead_ends is None else dead_ends
        self._best: Proof | None = None
        self._most = 0
        """A proof is wanted only if it is no larger than this."""

    def wrong_guesses(self) -> list[Marks]:
        filled, cleared = self._target
        guesses = (guess for guess in self._position.guesses() if guess[0] & cleared or guess[1] & filled)
        return list(islice(guesses, MOST_GUESSES))

    def smallest(
        self, guesses: Sequence[Marks], most: int = LARGEST_PROOF, nested_work: int = NESTED_WORK
    ) -> Proof | None:
        """Return the smallest proof that is found, up to size `most`. An earlier guess wins a tie."""
        self._guesses = guesses
        nested = NestedSearch(self._position, self._splitters, self._trials, self._target)
        self._search(min(most, LARGEST_SMALL_PROOF), nested, nested_work)
        if not self._best and most > LARGEST_SMALL_PROOF:
            self._search(most, nested, nested_work // LONG_PROOF_DIVISOR, LARGEST_SMALL_PROOF + 1)
        return self._best

    def _search(self, most: int, nested: NestedSearch, nested_work: int, least: int = 1) -> None:
        self._most = most
        running = self._guesses
        for size in range(least, most + 1):
            running = self._what_ifs(running, size)
            for splitter, split in self._splits if 1 < size <= self._most else ():
                if size <= self._most and 0 <= size - len(split.cases) <= MOST_ROUNDS_TO_AGREE:
                    self._agreement(splitter, split, size - len(split.cases))
            if size >= self._most:
                break
        if self._best:
            nested_work = min(nested_work, work_to_improve(self._best.size))
        if case := nested.smallest(self._guesses, self._most, nested_work):
            self._offer(Proof((case,)))

    def _offer(self, proof: Proof) -> None:
        self._best, self._most = proof, proof.size - 1

    def _what_ifs(self, guesses: Sequence[Marks], size: int) -> list[Marks]:
        """Follow each guess as far as a what-if of this size could go, and return those still open."""
        running = []
        for guess in guesses:
            if size > self._most:
                break
            if self._dead_ends.has((guess,), size - 1):
                running.append(guess)
                continue
            trial = self._trials.of(self._position, guess).advance(size - 1)
            if not trial.is_broken:
                self._dead_ends.add(
                    self._position, (guess,), LARGEST_PROOF if trial.is_stalled else size - 1, [trial]
                )
                running += [] if trial.is_stalled else [guess]
            elif case := shortened(trial, len(trial.rounds), Case(guess), None, self._most, self._meter):
                self._offer(Proof((case,)))
        return running

    @cached_property
    def _splits(self) -> list[tuple[Splitter[Any], Split]]:
        position = self._position
        found = [
            (splitter, split)
            for splitter in self._splitters
            for split in splitter.find(position, EVERYWHERE)
            if len(split.cases) > 1
        ]
        return found + [
            (EITHER_WAY, slot_split(position, filled | cleared)) for filled, cleared in self._guesses
        ]

    def _agreement(self, splitter: Splitter[Any], split: Split, rounds: int) -> None:
        """Offer a proof of a mark that each case makes within so many rounds, unless it fails first."""
        if self._dead_ends.has(split.cases, rounds):
            return
        trials = [self._trials.of(self._position, supposed) for supposed in split.cases]
        goals = list(islice(self._agreed_marks(split, trials, rounds), MARKS_TO_TRY))
        if not goals and (not rounds or self._dead_ends.has(split.cases, rounds - 1)):
            self._dead_ends.add(self._position, split.cases, rounds, trials)
        for goal in goals:
            lengths = [trial.rounds_until(goal) or 0 for trial in trials]
            spare = self._most - len(trials) - sum(lengths)
            cases = []
            for supposed, trial, length in zip(split.cases, trials, lengths, strict=True):
                most = 1 + length + spare
                case = (
                    shortened(trial, length, Case(supposed), goal, most, self._meter) if spare >= 0 else None
                )
                if not case:
                    break
                spare = most - case.size
                cases.append(case)
            else:
                self._offer(Proof(tuple(cases), splitter, split))

    def _agreed_marks(self, split: Split, trials: list[Trial], rounds: int) -> Iterator[Marks]:
        """Yield each mark on which the cases agree after so many rounds, and not sooner."""
        filled, cleared = self._target
        # Wrong cases come first: they are short, and most of them agree with nothing.
        for trial in sorted(trials, key=lambda trial: not self._is_wrong(trial)):
            trial.advance(rounds)
            if not (trial.is_broken and len(trial.rounds) <= rounds):
                reached = trial.positions[: rounds + 1][-1]
                filled &= reached.filled
                cleared &= reached.cleared
                if not filled | cleared:
                    return
        for slot in single_bits(filled | cleared):
            goal = slot & filled, slot & cleared
            # A mark that a case supposes is proved with one case fewer by a what-if.
            is_what_if = len(trials) == 2 and split.cases[0] == split.cases[1][::-1] and goal in split.cases
            if not is_what_if and max(trial.rounds_until(goal) or 0 for trial in trials) == rounds:
                yield goal

    def _is_wrong(self, trial: Trial) -> bool:
        start = trial.positions[0]
        return bool(start.filled & self._target[1] or start.cleared & self._target[0])
