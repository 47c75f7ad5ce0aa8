"""A SAT solver that is slower to start than `Sat`, and much better at long proofs that rest on counting."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from typing import TypeVar

from pysat.card import CardEnc, EncType
from pysat.solvers import Cadical195

from kabe_engine.core.sat import OutOfConflicts, Sat

CONFLICTS_BETWEEN_CHECKS = 1_000
MOST_PAIRED = 8

T = TypeVar("T")


class ThoroughSat(Sat):
    """This is CaDiCaL, with each count written out as clauses, so that it can learn facts about partial sums.

    CaDiCaL cannot be interrupted, and looks at the deadline only between runs. So keep its formulas small.
    """

    SOLVER = Cadical195

    def _add_limit(self, literals: Sequence[int], most: int) -> None:
        if most == 0 or (most == 1 and len(literals) <= MOST_PAIRED):
            for too_many in combinations(literals, most + 1):
                self.add([-literal for literal in too_many])
        else:
            encoding = EncType.seqcounter if most == 1 else EncType.kmtotalizer
            formula = _in_thread(lambda: CardEnc.atmost(list(literals), most, self.top, encoding=encoding))
            self.top = max(self.top, formula.nv)
            for clause in formula.clauses:
                self.add(clause)

    def solve(self, most_conflicts: int) -> list[int] | None:
        while (left := most_conflicts - self.conflicts) > 0:
            self._deadline.check()
            self._solver.conf_budget(min(left, CONFLICTS_BETWEEN_CHECKS))
            verdict = _in_thread(self._solver.solve_limited)
            if verdict is not None:
                return self._solver.get_model() if verdict else None
        raise OutOfConflicts


def _in_thread(call: Callable[[], T]) -> T:
    """Call python-sat off the main thread, where it would take over Ctrl-C and leave the signal blocked."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call).result()
