"""An incremental SAT solver that can count, and gives up at a deadline."""

import math
from collections.abc import Callable, Sequence

from pysat.solvers import Minicard

from kabe_engine.deadline import Deadline

PROPAGATIONS_PER_SLICE = 300_000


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

    def variable(self) -> int:
        self.top += 1
        return self.top

    def at_most(self, literals: Sequence[int], most: int) -> None:
        """The literals must be of different variables."""
        if most < 0:
            self.add([])
        elif most < len(literals):
            self._solver.add_atmost(literals, most)

    def exactly(self, literals: Sequence[int], count: int) -> None:
        self.at_most(literals, count)
        self.at_most([-literal for literal in literals], len(literals) - count)

    def solve(self, most_conflicts: float = math.inf) -> list[int] | None:
        """A model, in which `model[v - 1] > 0` if `v` is true, or None if there is none.

        `most_conflicts` counts from the making of the solver.
        """
        while self._solver.accum_stats()["conflicts"] < most_conflicts:
            self._deadline.check()
            self._solver.prop_budget(PROPAGATIONS_PER_SLICE)
            verdict = self._solver.solve_limited()
            if verdict is not None:
                return self._solver.get_model() if verdict else None
        raise OutOfConflicts
