"""A SAT solver that is slower to start than `Sat`, and much better at long proofs that rest on counting."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

from pysat.solvers import Cadical195

from kabe_engine.core.sat import OutOfConflicts, Sat

CONFLICTS_BETWEEN_CHECKS = 1_000
MOST_PAIRED = 8


class ThoroughSat(Sat):
    """This is CaDiCaL, with each count written out as clauses, so that it can learn facts about partial sums.

    CaDiCaL cannot be interrupted, and looks at the deadline only between runs. So keep its formulas small.
    """

    SOLVER = Cadical195

    def exactly(self, literals: Sequence[int], count: int) -> None:
        """Put both bounds on one sum, so that what is learnt from one serves the other."""
        if not 0 < count < len(literals):
            super().exactly(literals, count)
        elif 2 * count > len(literals):
            self.exactly([-literal for literal in literals], len(literals) - count)
        else:
            more_than = self._sum(literals, count + 1)
            self.add([more_than[count - 1]])
            self.add([-more_than[count]])

    def _add_limit(self, literals: Sequence[int], most: int) -> None:
        if most == 0 or (most == 1 and len(literals) <= MOST_PAIRED):
            for too_many in combinations(literals, most + 1):
                self.add([-literal for literal in too_many])
        else:
            self.add([-self._sum(literals, most + 1)[most]])

    def _sum(self, literals: Sequence[int], digits: int) -> Sequence[int]:
        """Return up to `digits` literals, which say that more than 0, more than 1... of these hold.

        This is a totalizer, which adds up the sums of the two halves. One of python-sat's would give only
        one of the two bounds.
        """
        if len(literals) == 1:
            return literals
        half = len(literals) // 2
        left, right = self._sum(literals[:half], digits), self._sum(literals[half:], digits)
        total = [self.variable() for _ in range(min(digits, len(literals)))]
        for in_left in range(len(left) + 1):
            for in_right in range(min(len(right), len(total) - in_left) + 1):
                both = in_left + in_right
                if both:
                    reached = (*left[:in_left][-1:], *right[:in_right][-1:])
                    self.add([*[-literal for literal in reached], total[both - 1]])
                if both < len(total):
                    self.add([*left[in_left:][:1], *right[in_right:][:1], -total[both]])
        return total

    def solve(self, most_conflicts: int) -> list[int] | None:
        while (left := most_conflicts - self.conflicts) > 0:
            self._deadline.check()
            self._solver.conf_budget(min(left, CONFLICTS_BETWEEN_CHECKS))
            # On the main thread, python-sat would take over Ctrl-C and leave the signal blocked.
            with ThreadPoolExecutor(1) as thread:
                verdict = thread.submit(self._solver.solve_limited).result()
            if verdict is not None:
                return self._solver.get_model() if verdict else None
        raise OutOfConflicts
