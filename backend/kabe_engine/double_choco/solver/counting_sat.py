"""A SAT solver that takes "at most k of these" as it stands, which keeps exact cover cheap to state."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from pysat.solvers import Minicard

from kabe_engine.double_choco.solver.attempt import Effort

CONFLICTS_PER_SLICE = 300
VARIABLES_PER_STEP = 3_000
"""A conflict costs more steps in a larger formula."""

Key = TypeVar("Key", bound=Hashable)


class CountingSat:
    def __init__(self) -> None:
        self._solver = Minicard()  # the Glucose-based ones look at their budget only when they restart
        self._top = 0
        self.add: Callable[[list[int]], None] = self._solver.add_clause
        self.at_most: Callable[[list[int], int], None] = self._solver.add_atmost
        self.prefer: Callable[[list[int]], None] = self._solver.set_phases

    def variables(self, keys: Iterable[Key]) -> dict[Key, int]:
        """A new variable for each of these distinct keys."""
        variables = {key: variable for variable, key in enumerate(keys, self._top + 1)}
        self._top += len(variables)
        return variables

    def exactly_one(self, literals: list[int]) -> None:
        self.add(literals)
        self.at_most(literals, 1)

    def solve(self, effort: Effort) -> set[int] | None:
        """The true variables of a model, or None if there is none."""
        while True:
            self._solver.conf_budget(CONFLICTS_PER_SLICE)
            verdict = self._solver.solve_limited()
            if verdict is not None:
                return {literal for literal in self._solver.get_model() if literal > 0} if verdict else None
            effort.spend(CONFLICTS_PER_SLICE * (1 + self._top // VARIABLES_PER_STEP))
