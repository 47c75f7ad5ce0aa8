"""Finding solutions of a large board by guessing in one *window*, a square of cells, at a time.

Plain guessing must get past all of a board's hard spots in one go, and undoes the far ones whenever it is
stuck at the next. This keeps the furthest that guessing got, and clears only a window round the cell at which
it stuck. The kept marks may be wrong, so a failure proves nothing.
"""

from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.guessing import LEAST_FAILURES, Guessing
from kabe_engine.kinds.nurikabe.solver.compiled.state import UNDECIDED, State

LEAST_RADIUS: Final = 2
WIDENING: Final = 0.8
"""A window grows by one more cell on each side with this probability, so a few are very large."""
TRIAL_WORK: Final = 10_000
UNKNOWN_STEPS: Final = 3
"""A `?` may grow by this many steps more than the window's radius."""


@final
class Windows:
    """The search by windows. It shares a `Guessing`'s state, and adds to its solutions."""

    def __init__(self, state: State, guessing: Guessing) -> None:
        self._state: Final = state
        self._guessing: Final = guessing
        self._random: Final = Random(0)

    def run(self, work: i64) -> None:
        """Search for about this much work, and leave the state as it was."""
        state, trials = self._state, self._guessing.trials
        trials.give_up = state.work + work
        start, unknown_steps = state.trail.length, state.unknown_steps
        while trials.may_go_on():
            radius: i64 = LEAST_RADIUS
            while self._random.random() < WIDENING:
                radius += 1
            self._keep_marks_beyond(radius)
            self._shorten_unknowns(UNKNOWN_STEPS + radius)
            trials.settle()
            self._guessing.search(LEAST_FAILURES, TRIAL_WORK)
            trials.undo(start)
        state.unknown_steps = unknown_steps

    def _keep_marks_beyond(self, radius: i64) -> None:
        """Make the furthest marks again, and forget those in a window that is near the stuck cell."""
        state, guessing = self._state, self._guessing
        row = guessing.stuck_at // state.stride + self._offset(radius)
        column = guessing.stuck_at % state.stride + self._offset(radius)
        for cell in range(len(state.mark)):
            if abs(cell // state.stride - row) <= radius and abs(cell % state.stride - column) <= radius:
                guessing.furthest[cell] = UNDECIDED
            elif state.mark[cell] == UNDECIDED != guessing.furthest[cell]:
                guessing.trials.set(cell, guessing.furthest[cell])
        state.work += len(state.mark) // 4

    def _offset(self, radius: i64) -> i64:
        return i64(self._random.random() * float(radius + 1)) - radius // 2

    def _shorten_unknowns(self, steps: i64) -> None:
        """Suppose that each `?` stays near. One that reaches everywhere makes trials slow and weak."""
        state = self._state
        state.unknown_steps = steps
        for island in range(len(state.clue)):
            if state.size[island] < 0:
                state.changed_islands.add(island)
