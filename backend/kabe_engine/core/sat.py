"""An incremental SAT solver that supports counting constraints, and gives up at a deadline."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from pysat.solvers import Minicard

from kabe_engine.core.deadline import Deadline

QUICK_PROPAGATIONS = 30_000
"""A call first runs for this many propagations. Most end by then, which saves starting a timer thread."""
NO_BUDGET = -1

Key = TypeVar("Key", bound=Hashable)


class OutOfConflicts(Exception):
    """The solver met more conflicts than it was allowed."""


class Sat:
    """A SAT solver to which constraints can be added between calls of `solve`.

    Variables are numbered from 1. A literal is a variable or its negative, and a clause is a list of literals
    of which one must hold. The solver is MiniCard, because it counts natively and stops at once when a budget
    is spent, where Glucose runs on.
    """

    SOLVER = Minicard

    def __init__(self, deadline: Deadline, top: int = 0) -> None:
        self._deadline = deadline
        self._solver = self.SOLVER()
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
        """Make a new variable for each of the keys, which must be distinct."""
        variables = {key: variable for variable, key in enumerate(keys, self.top + 1)}
        self.top += len(variables)
        return variables

    def at_most(self, literals: Sequence[int], most: int) -> None:
        """Allow at most `most` of the literals to hold. They must belong to different variables."""
        if most < 0:
            self.add([])
        elif most < len(literals):
            self._add_limit(literals, most)

    def _add_limit(self, literals: Sequence[int], most: int) -> None:
        """Add a limit that can be met, and can be broken."""
        self._solver.add_atmost(literals, most)

    def exactly(self, literals: Sequence[int], count: int) -> None:
        self.at_most(literals, count)
        self.at_most([-literal for literal in literals], len(literals) - count)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        self.at_most(literals, 1)

    @property
    def conflicts(self) -> int:
        """The number of conflicts that the solver has met so far, which measures its work."""
        return int(self._solver.accum_stats()["conflicts"])

    def solve(self, most_conflicts: int) -> list[int] | None:
        """Find a model, in which `model[v - 1] > 0` if `v` is true. Returns None if there is no model.

        Raises OutOfConflicts once `conflicts` has reached the limit. A later call goes on from there.
        """
        quick = True
        while (left := most_conflicts - self.conflicts) > 0:
            self._deadline.check()
            self._solver.prop_budget(QUICK_PROPAGATIONS if quick else NO_BUDGET)
            self._solver.conf_budget(left)
            verdict = self._solve_within_budget() if quick else self._solve_until_deadline()
            if verdict is not None:
                return self._solver.get_model() if verdict else None
            quick = False
        raise OutOfConflicts

    def _solve_within_budget(self) -> bool | None:
        # Without this flag python-sat handles SIGINT itself: it jumps out of its handler, raises an error of
        # its own, and leaves the signal blocked.
        verdict: bool | None = self._solver.solve_limited(expect_interrupt=True)
        return verdict

    def _solve_until_deadline(self) -> bool | None:
        """Solve with a timer running.

        No budget bounds the time, since one step of a long count can be slow.
        """
        timer = threading.Timer(min(self._deadline.remaining, threading.TIMEOUT_MAX), self._solver.interrupt)
        timer.start()
        try:
            verdict = self._solve_within_budget()
        finally:
            timer.cancel()
        self._solver.clear_interrupt()
        return verdict
