"""A depth-first search that makes trials after each guess, and keeps going back to where guesses fail."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.activity import Activity
from kabe_engine.kinds.nurikabe.solver.compiled.arrays import Stack, filled
from kabe_engine.kinds.nurikabe.solver.compiled.state import LAND, SEA, UNDECIDED, State
from kabe_engine.kinds.nurikabe.solver.compiled.trials import Trials

FIRST_RESTART: Final = 100
"""The search starts again after this many failures, and after a tenth more each time."""
LEAST_FAILURES: Final = 10
"""A search that has just got further than before may fail at least this many more times."""


@final
class Guessing:
    """The search of one state. It stops at two solutions, and can be resumed when its work has run out."""

    def __init__(self, state: State, check_deadline: Callable[[], None]) -> None:
        self._state: Final = state
        self._activity: Final = Activity(len(state.clue))
        self.trials: Final = Trials(state, self._activity, check_deadline)
        self._last_mark: Final = filled(len(state.mark), UNDECIDED)
        """A guess repeats the cell's last mark, so that parts of the board which worked are soon rebuilt."""
        self._failures_allowed: i64 = FIRST_RESTART
        self.furthest: Final = filled(len(state.mark), UNDECIDED)
        """The marks at the point where the last search had decided the most cells."""
        self.stuck_at: i64 = 0
        """The cell that was guessed at that point."""

    def run(self, work: i64) -> bool:
        """Search for about this much work. Returns True if there are no solutions but those in `trials`."""
        state, trials = self._state, self.trials
        trials.give_up = state.work + work
        while not state.failed and trials.may_go_on():
            self.search(self._failures_allowed, work)
            self._failures_allowed += self._failures_allowed // 10
        return state.failed

    def search(self, failures: i64, trial_work: i64) -> None:
        """Guess until so many guesses have failed, with about `trial_work` for the trials after each.

        Only the marks that needed no guess are kept.
        """
        state, trials = self._state, self.trials
        guesses = Stack(3 * state.undecided)
        failed_cell: i64 = 0
        fewest = state.undecided + 1
        while failures and trials.may_go_on():
            if not state.failed:
                # A cell that failed both ways is guessed first, until the guess that caused this is undone.
                failed_cell = failed_cell if state.mark[failed_cell] == UNDECIDED else 0
                since, cell = state.trail.length, failed_cell or self._choose()
                mark = self._last_mark[cell] or trials.gentler_mark[cell]
                guesses.push(since)
                guesses.push(cell)
                guesses.push(mark)
                if state.undecided < fewest:
                    fewest, failures = state.undecided, max(failures, LEAST_FAILURES)
                    self._note_furthest(cell)
            elif guesses.length:
                mark = SEA if guesses.pop() == LAND else LAND
                cell = guesses.pop()
                since = guesses.pop()
                self._take_back(since, cell)
                failed_cell = failed_cell or cell
                failures -= 1
            else:
                return
            trials.set(cell, mark)
            trials.settle()
            give_up, trials.give_up = trials.give_up, min(trials.give_up, state.work + trial_work)
            trials.try_exits(since)
            trials.give_up = give_up
        if guesses.length:
            trials.undo(guesses.items[0])

    def _note_furthest(self, guessed: i64) -> None:
        self.stuck_at = guessed
        for cell in range(len(self.furthest)):
            self.furthest[cell] = self._state.mark[cell]

    def _take_back(self, length: i64, guessed: i64) -> None:
        """Undo a failed guess, and have the islands that failed lately tried again."""
        state, activity = self._state, self._activity
        for cell in range(len(state.mark)):
            if state.mark[cell] != UNDECIDED:
                self._last_mark[cell] = state.mark[cell]
        state.work += len(state.mark) // 4
        self.trials.undo(length)
        activity.blame(state.claimant[guessed])
        activity.fade()
        for island in range(len(state.clue)):
            if activity.is_recent(island):
                self.trials.islands.add(island)

    def _choose(self) -> i64:
        """Choose an exit of an island that has failed often, whose two marks both have many consequences."""
        state = self._state
        best: i64 = 0
        best_score = -1.0
        for cell in range(len(state.mark)):
            if state.mark[cell] == UNDECIDED and state.claimant[cell]:
                score = self._activity.scores[state.claimant[cell]] * float(self.trials.consequences[cell])
                if score > best_score:
                    best, best_score = cell, score
        state.work += len(state.mark) // 4
        return best
