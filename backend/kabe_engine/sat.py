"""An incremental SAT solver that gives up at a deadline."""

from collections.abc import Iterable, Sequence

from pysat.solvers import Glucose42

from kabe_engine.deadline import Deadline

PROPAGATIONS_PER_SLICE = 500_000


class Sat:
    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._solver = Glucose42()
        self.top = 0
        """The highest variable in use."""

    def variable(self) -> int:
        self.top += 1
        return self.top

    def add(self, clause: Iterable[int]) -> None:
        self._solver.add_clause(clause)

    def solve(self, assumptions: Sequence[int] = ()) -> list[int] | None:
        """A model, in which `model[v - 1] > 0` if `v` is true, or None if there is none."""
        while True:
            self._deadline.check()
            self._solver.prop_budget(PROPAGATIONS_PER_SLICE)
            verdict = self._solver.solve_limited(assumptions)
            if verdict is not None:
                return self._solver.get_model() if verdict else None
