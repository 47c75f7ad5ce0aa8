"""A time limit that long computations look at as they go."""

import math
import time

from kabe_rules import BadField
from kabe_rules.text.words import quoted


class OutOfTime(Exception):
    """The time limit passed before the work was done."""


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise BadField(f"the time limit must be above 0 seconds, not {quoted(seconds)}")
        self._start = time.monotonic()
        self._end = math.inf if seconds is None else self._start + seconds

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def remaining(self) -> float:
        """Seconds left; infinite without a limit."""
        return self._end - time.monotonic()

    def check(self) -> None:
        if time.monotonic() > self._end:
            raise OutOfTime("the time limit has passed")
