"""Finding a what-if that needs a split: suppose a mark, and show that each case which then remains fails."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from kabe_engine.logic.either_way import EITHER_WAY
from kabe_engine.logic.proof import LARGEST_SMALL_PROOF, Case, Cases
from kabe_engine.logic.replay import shortened
from kabe_engine.logic.technique import Marks, Position, Split, Splitter
from kabe_engine.logic.trial import ROUND_WORK, Trial, Trials, has_marks


class Pass(NamedTuple):
    """One look at every guess. The cheap and most fruitful passes come first."""

    rounds_before_split: int
    rounds_after_split: int
    """Every case must fail within this many rounds."""
    splits_slots: bool
    """Whether to split on single slots too, of which there are many."""


PASSES = (Pass(0, 2, False), Pass(1, 2, False), Pass(0, 5, True), Pass(1, 5, True), Pass(4, 4, True))


def nested_what_if(
    position: Position,
    guesses: Sequence[Marks],
    splitters: Sequence[Splitter[Any]],
    trials: Trials,
    most: int,
    work: int,
) -> Case | None:
    """Return the smallest failing case that this much work finds, up to size `most`."""
    if work <= 0:
        return None
    limit = trials.meter.spent + work
    branches: dict[int, list[_Branch]] = {}
    best = None
    for before, after, splits_slots in PASSES:
        if before not in branches:
            found = []
            for guess in guesses:
                if trials.meter.spent > limit:
                    return best
                found.append(_Branch(position, guess, before, splitters, trials))
            # A guess that has many consequences is nearest to a contradiction.
            branches[before] = sorted(found, key=lambda branch: branch.left_undecided)
        for branch in branches[before]:
            for splitter, split in branch.splits(splits_slots) if branch.rounds >= 0 else ():
                if trials.meter.spent > limit:
                    return best
                if case := branch.refuted(splitter, split, after, most):
                    best, most = case, case.size - 1
        if best and best.size <= LARGEST_SMALL_PROOF:
            break
    return best


class _Branch:
    """A guess with its first consequences, at the point where it would be split."""

    def __init__(
        self, start: Position, guess: Marks, rounds: int, splitters: Sequence[Splitter[Any]], trials: Trials
    ) -> None:
        self._guess = guess
        self._splitters = splitters
        self._trials = trials
        self._trial = trial = trials.of(start, guess).advance(rounds)
        self.rounds = min(len(trial.rounds) - trial.is_broken, rounds)
        self.position = trial.positions[self.rounds]
        self.left_undecided = trial.positions[-1].undecided.bit_count()
        self._near = start.slots_near(start.undecided ^ trial.positions[: rounds + 2][-1].undecided)
        self._harmless: list[Position] = []
        """These positions lead to no contradiction, so neither does a case whose marks one of them has."""
        self._tried: set[tuple[Marks, ...]] = set()

    def splits(self, with_slots: bool) -> Iterator[tuple[Splitter[Any], Split]]:
        yield from self._own_splits
        for split in EITHER_WAY.find(self.position, self._near) if with_slots else ():
            yield EITHER_WAY, split

    @cached_property
    def _own_splits(self) -> list[tuple[Splitter[Any], Split]]:
        found = [(each, split) for each in self._splitters for split in each.find(self.position, self._near)]
        self._trials.meter.spend(ROUND_WORK + len(found) // 2)
        return sorted(found, key=lambda pair: len(pair[1].cases))

    def refuted(self, splitter: Splitter[Any], split: Split, rounds: int, most: int) -> Case | None:
        """Return the guess as a failing case, if each case of the split fails within so many rounds."""
        spare = most - 1 - len(split.cases)
        if (
            spare < 0
            or split.cases in self._tried
            or not (trials := self._failures(split, min(rounds, spare)))
        ):
            return None
        self._tried.add(split.cases)
        spare -= sum(len(trial.rounds) for trial in trials)
        meter, cases = self._trials.meter, []
        for supposed, trial in zip(split.cases, trials, strict=True):
            allowed = 1 + len(trial.rounds) + spare
            case = (
                shortened(trial, len(trial.rounds), Case(supposed), None, allowed, meter)
                if spare >= 0
                else None
            )
            if not case:
                return None
            spare = allowed - case.size
            cases.append(case)
        ending = Case(self._guess, further=Cases(splitter, split, tuple(cases)))
        return shortened(self._trial, self.rounds, ending, None, most, meter)

    def _failures(self, split: Split, rounds: int) -> list[Trial] | None:
        if any(has_marks(position, supposed) for position in self._harmless for supposed in split.cases):
            return None
        trials = []
        for supposed in split.cases:
            trial = self._trials.of(self.position, supposed).advance(rounds)
            if not trial.is_broken:
                if trial.is_stalled:
                    self._harmless.append(trial.positions[-1])
                return None
            trials.append(trial)
        return trials
