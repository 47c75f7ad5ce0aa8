"""What the methods of tiling an area have in common. To *tile* an area is to cut it into legal rooms."""

import math
from collections.abc import Sequence
from typing import Protocol

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room

Marks = Sequence[int]


class OutOfWork(Exception):
    """An attempt reached its work limit and gave up. That proves nothing."""


class WorkLimit:
    """A limit on an attempt. It counts units of work, not time, so a puzzle always gets the same answer."""

    def __init__(self, deadline: Deadline, work: float = math.inf) -> None:
        self.deadline = deadline
        self._left = work

    def spend(self, work: int) -> None:
        """Count some work. Raises OutOfWork or OutOfTime if a limit has passed."""
        self.deadline.check()
        self._left -= work
        if self._left < 0:
            raise OutOfWork


class Attempt(Protocol):
    """An attempt is one method of tiling an area, which may allow only some of the legal rooms."""

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room] | None:
        """Find rooms that tile the area and contradict a mark of `unlike`.

        Returns None if the rooms that this attempt allows make no such tiling. `unlike` only shrinks from
        call to call.
        """
