"""What the ways of tiling an area have in common."""

import math
from collections.abc import Sequence
from typing import Protocol

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room

Marks = Sequence[int]


class OutOfEffort(Exception):
    """An attempt gave up. That proves nothing."""


class Effort:
    """A limit on work. It counts steps, not time, so that a puzzle always gets the same answer."""

    def __init__(self, deadline: Deadline, steps: float = math.inf) -> None:
        self.deadline = deadline
        self._left = steps

    def spend(self, steps: int) -> None:
        """Raises OutOfEffort or OutOfTime."""
        self.deadline.check()
        self._left -= steps
        if self._left < 0:
            raise OutOfEffort


class Attempt(Protocol):
    def find(self, unlike: Marks | None, effort: Effort) -> list[Room] | None:
        """Rooms that tile the area and contradict a mark of `unlike`, which only shrinks from call to call.

        None if the rooms that this attempt knows of make no such tiling.
        """
