"""An incremental SAT solver that can count, and gives up at a deadline."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from pysat.solvers import Minicard

from kabe_engine.core.deadline import Deadline

QUICK_PROPAGATIONS = 30_000
"""Most calls need fewer, and so are spared the making of a timer."""
NO_BUDGET = -1

Key = TypeVar("Key", bound=Hashable)


class OutOfConflicts(Exception):
    """The solver met more conflicts than it was allowed."""


class Sat:
    """MiniCard: it counts natively, and stops at once when a budget is spent, where Glucose runs on."""

    def __init__(self, deadline: Deadline, top: int = 0) -> None:
        self._deadline = deadline
        self._solver = Minicard()
        self.top = top
        """The highest variable in use."""
        self.add: Callable[[Sequence[int]], object] = self._solver.add_clause
        """Add a clause."""
        self.prefer: Callable[[Sequence[int]], object] = self._solver.set_phases
        """Have the solver try these literals before their opposites."""

    def variable(self) -> int:
        self.top += 1
        return self.top

    def variables(self, keys: Iterable[Key]) -> dict[Key, int]:
        """A new variable for each of these distinct keys."""
        variables = {key: variable for variable, key in enumerate(keys, self.top + 1)}
        self.top += len(variables)
        return variables

    def at_most(self, literals: Sequence[int], most: int) -> None:
        """The literals must be of different variables."""
        if most < 0:
            self.add([])
        elif most < len(literals):
            self._solver.add_atmost(literals, most)

    def exactly(self, literals: Sequence[int], count: int) -> None:
        self.at_most(literals, count)
        self.at_most([-literal for literal in literals], len(literals) - count)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        self.at_most(literals, 1)

    @property
    def conflicts(self) -> int:
        """How many the solver has met so far."""
        return int(self._solver.accum_stats()["conflicts"])

    def solve(self, most_conflicts: int) -> list[int] | None:
        """A model, in which `model[v - 1] > 0` if `v` is true, or None if there is none.

        Raises OutOfConflicts once `conflicts` has reached the limit; a later call goes on from there.
        """
        quick = True
        while (left := most_conflicts - self.conflicts) > 0:
            self._deadline.check()
            self._solver.prop_budget(QUICK_PROPAGATIONS if quick else NO_BUDGET)
            self._solver.conf_budget(left)
            verdict = self._solver.solve_limited() if quick else self._solve_until_deadline()
            if verdict is not None:
                return self._solver.get_model() if verdict else None
            quick = False
        raise OutOfConflicts

    def _solve_until_deadline(self) -> bool | None:
        """No budget bounds the time, since one step over a long count can be very slow."""
        timer = threading.Timer(min(self._deadline.remaining, threading.TIMEOUT_MAX), self._solver.interrupt)
        timer.start()
        try:
            verdict: bool | None = self._solver.solve_limited(expect_interrupt=True)
        finally:
            timer.cancel()
        self._solver.clear_interrupt()
        return verdict
