"""A time limit that long computations look at as they go."""

import math
import time

from kabe_rules import BadField
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted


class OutOfTime(Exception):
    """The time limit passed before the work was done."""

    def __init__(self, cause: Message | str = "", *details: object) -> None:
        super().__init__(str(cause), *details)
        self.cause = cause
        """What was not done in time, for rendering in any language."""


class Deadline:
    """A deadline lies so many seconds after it is made. With None for the seconds, it never comes."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise BadField(Message("time-limit.not-positive", value=quoted(seconds)))
        self._start = time.monotonic()
        self._end = math.inf if seconds is None else self._start + seconds

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def remaining(self) -> float:
        """The seconds that are left, which are infinite if there is no limit."""
        return self._end - time.monotonic()

    def check(self) -> None:
        """Raise OutOfTime if the deadline has passed."""
        if time.monotonic() > self._end:
            raise OutOfTime(Message("time-limit.passed"))
