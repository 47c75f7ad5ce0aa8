"""Finding a what-if that needs a split: suppose a mark, and show that each case which then remains fails.

Nearly every split has a case that never fails, so most of the work is in dismissing splits. A case is
first tried at the end of the guess's own trial, and one that stalls there dismisses every split with a
case among its marks. Only the few splits that are left are followed round by round.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kabe_engine.logic.either_way import EITHER_WAY
from kabe_engine.logic.proof import LARGEST_PROOF, Case, Cases
from kabe_engine.logic.replay import shortened
from kabe_engine.logic.technique import Marks, Position, Split, Splitter
from kabe_engine.logic.trial import ROUND_WORK, Trial, Trials, has_marks

SMALLEST_TO_IMPROVE = 4
WORK_PER_SIZE = 120
"""Once there is a proof, the search goes on for this much work for each unit that it may yet save."""


class Pass(NamedTuple):
    """One look at every guess. The cheap and most fruitful passes come first."""

    rounds_before_split: int
    rounds_after_split: int
    """Every case must fail within this many rounds."""
    splits_slots: bool
    """Whether to split on single slots too, of which there are many."""


PASSES = (Pass(0, 2, False), Pass(1, 2, False), Pass(0, 6, True), Pass(1, 5, True), Pass(3, 4, True))


def work_to_improve(size: int) -> int:
    """Return the work that is worth spending to beat a proof of this size."""
    return WORK_PER_SIZE * (size - SMALLEST_TO_IMPROVE)


class NestedSearch:
    """The search on one position. A second call reuses what the first has learnt."""

    def __init__(
        self, position: Position, splitters: Sequence[Splitter[Any]], trials: Trials, target: Marks
    ) -> None:
        self._position = position
        self._splitters = splitters
        self._trials = trials
        self._target = target
        self._branches: dict[Marks, _Branch] = {}
        self._stalled: list[Position] = []

    def smallest(self, guesses: Sequence[Marks], most: int, work: int) -> Case | None:
        """Return the smallest failing case that this much work finds, up to size `most`."""
        meter = self._trials.meter
        limit = meter.spent + work
        branches = [self._branch(guess) for guess in guesses if meter.spent < limit]
        # A guess that has many consequences is nearest to a contradiction.
        branches.sort(key=lambda branch: branch.left_undecided)
        best = None
        for each_pass in PASSES:
            for branch in branches:
                if meter.spent >= limit:
                    return best
                for case in branch.attempts(each_pass, most):
                    if case and case.size <= most:
                        best, most = case, case.size - 1
                        limit = min(limit, meter.spent + work_to_improve(case.size))
                    if case or meter.spent >= limit:
                        break
        return best

    def _branch(self, guess: Marks) -> "_Branch":
        if guess not in self._branches:
            self._branches[guess] = _Branch(
                self._position, guess, self._splitters, self._trials, self._target, self._stalled
            )
        return self._branches[guess]


class _Branch:
    """A wrong guess, with what is known about the cases that could follow it."""

    def __init__(
        self,
        start: Position,
        guess: Marks,
        splitters: Sequence[Splitter[Any]],
        trials: Trials,
        target: Marks,
        stalled: list[Position],
    ) -> None:
        """`stalled` is shared by all branches. It lists positions from which no contradiction follows."""
        self._start = start
        self._guess = guess
        self._splitters = splitters
        self._trials = trials
        self._target = target
        self._stalled = stalled
        self._trial = trials.of(start, guess).advance(LARGEST_PROOF)
        self._end = self._trial.positions[-1]
        self.left_undecided = self._end.undecided.bit_count()
        self._splits: dict[int, list[tuple[Splitter[Any], Split]]] = {}
        if self._trial.is_stalled:
            stalled.append(self._end)

    def attempts(self, each_pass: Pass, most: int) -> Iterator[Case | None]:
        """Follow the splits one at a time. Each gives the guess as a failing case, or None."""
        before = min(len(self._trial.rounds) - self._trial.is_broken, each_pass.rounds_before_split)
        survivors = [position for position in self._stalled if has_marks(position, self._guess)]
        for splitter, split in self._splits_after(before, each_pass.splits_slots) if before >= 0 else ():
            if len(split.cases) >= most or any(
                has_marks(position, supposed) for supposed in split.cases for position in survivors
            ):
                continue
            rounds = min(each_pass.rounds_after_split, most - 1 - len(split.cases))
            if survivor := self._survivor(split, before, rounds):
                survivors.append(survivor)
                yield None
            else:
                yield self._shortened(splitter, split, before, most)

    def _splits_after(self, rounds: int, with_slots: bool) -> Iterator[tuple[Splitter[Any], Split]]:
        positions = self._trial.positions
        position = positions[rounds]
        near = self._start.slots_near(self._start.undecided ^ positions[: rounds + 2][-1].undecided)
        if rounds not in self._splits:
            found = [(each, split) for each in self._splitters for split in each.find(position, near)]
            self._trials.meter.spend(ROUND_WORK + len(found) // 2)
            self._splits[rounds] = sorted(found, key=lambda pair: len(pair[1].cases))
        yield from self._splits[rounds]
        for split in EITHER_WAY.find(position, near) if with_slots else ():
            yield EITHER_WAY, split

    def _survivor(self, split: Split, before: int, rounds: int) -> Position | None:
        """Return a position that shows that some case does not fail within so many rounds."""
        # The case that is nearest to the solution is the likeliest to survive.
        cases = sorted(split.cases, key=self._wrong_marks)
        end = self._end
        for filled, cleared in cases if self._trial.is_stalled else ():
            if not (filled & end.cleared or cleared & end.filled):
                trial = self._trials.of(end, (filled & end.undecided, cleared & end.undecided), 0)
                if not trial.advance(LARGEST_PROOF).is_broken:
                    self._stalled.append(trial.positions[-1])
                    return trial.positions[-1]
        for supposed in cases:
            trial = self._case_trial(before, supposed).advance(rounds)
            if not trial.is_broken or len(trial.rounds) > rounds:
                return trial.positions[: rounds + 1][-1]
        return None

    def _case_trial(self, before: int, supposed: Marks) -> Trial:
        position = self._trial.positions[before]
        return self._trials.of(position, supposed, self._start.undecided ^ position.undecided)

    def _wrong_marks(self, marks: Marks) -> int:
        return (marks[0] & self._target[1] | marks[1] & self._target[0]).bit_count()

    def _shortened(self, splitter: Splitter[Any], split: Split, before: int, most: int) -> Case | None:
        """Return the guess as a failing case of at most this size. Every case of the split must fail."""
        trials = [self._case_trial(before, supposed) for supposed in split.cases]
        spare = most - 1 - len(trials) - sum(len(trial.rounds) for trial in trials)
        meter, cases = self._trials.meter, []
        for supposed, trial in zip(split.cases, trials, strict=True):
            allowed = 1 + len(trial.rounds) + spare
            case = spare >= 0 and shortened(trial, len(trial.rounds), Case(supposed), None, allowed, meter)
            if not case:
                return None
            spare = allowed - case.size
            cases.append(case)
        ending = Case(self._guess, further=Cases(splitter, split, tuple(cases)))
        return shortened(self._trial, before, ending, None, most, meter)
