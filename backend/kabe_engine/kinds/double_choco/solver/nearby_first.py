"""Looking for another tiling with the motions of the last one, which is where one is most often found."""

from collections.abc import Callable
from contextlib import suppress

from kabe_engine.kinds.double_choco.solver.attempt import Attempt, Marks, OutOfWork, WorkLimit
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room

NEARBY_WORK = 16_000


class NearbyFirst:
    """An attempt that does what `attempt` does, but first tries what `near` makes of its latest tiling."""

    def __init__(self, attempt: Attempt, near: Callable[[list[Room]], Attempt]) -> None:
        self._attempt = attempt
        self._near = near
        self._latest: list[Room] | None = None
        self._nearby: Attempt | None = None

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room] | None:
        if self._latest:
            self._nearby, self._latest = self._near(self._latest), None
        if self._nearby:
            with suppress(OutOfWork):
                if rooms := self._nearby.find(unlike, WorkLimit(limit.deadline, NEARBY_WORK)):
                    return rooms
            self._nearby = None
        self._latest = self._attempt.find(unlike, limit)
        return self._latest
