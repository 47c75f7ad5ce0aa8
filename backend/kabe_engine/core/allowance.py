"""A cap on the effort of one question to a solver, for searches that ask very many."""

import time

from kabe_engine.core.deadline import Deadline


class AllowanceSpent(Exception):
    """The work was given up. That proves nothing."""


class Allowance(Deadline):
    """A deadline that also ends once it has been checked so many times.

    Solvers check their deadline at every small piece of work. So this caps their effort by a count, and
    the results are the same on any machine.
    """

    def __init__(self, outer: Deadline, checks: int) -> None:
        super().__init__()
        self._outer = outer
        self.left = checks

    @property
    def remaining(self) -> float:
        return self._outer.remaining

    def leave_time(self, share: float) -> None:
        """End early enough to leave this share of the outer deadline's remaining time for later work."""
        self._end = min(self._end, time.monotonic() + (1 - share) * self._outer.remaining)

    def check(self) -> None:
        """Raise AllowanceSpent if the count is used up, or whatever the outer deadline raises."""
        self._outer.check()
        self.left -= 1
        if self.left < 0 or time.monotonic() > self._end:
            raise AllowanceSpent
