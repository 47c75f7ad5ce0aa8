"""The search in one area, which gives attempts their turns."""

from collections.abc import Iterator
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.attempt import Attempt, Marks, OutOfWork, WorkLimit
from kabe_engine.kinds.double_choco.solver.candidates import Contradiction
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room


class Stage(NamedTuple):
    """A stage is one turn of an attempt, with the work that it may do."""

    attempt: Attempt
    work: int
    is_complete: bool
    """Whether it allows every room, so that finding nothing is a proof."""


class AreaSearch:
    """The search in one area. It works through a plan, and stays at a stage while that finds tilings."""

    def __init__(self, stages: Iterator[Stage], deadline: Deadline) -> None:
        self._stages = stages
        self._stage: Stage | None = None
        self._deadline = deadline

    def find(self, unlike: Marks | None) -> list[Room] | None:
        """Find a tiling that contradicts a mark of `unlike`. Returns None if there is provably none.

        Raises OutOfWork if the stages come to an end.
        """
        while True:
            try:
                self._stage = stage = self._stage or next(self._stages, None)
                if not stage:
                    break
                rooms = stage.attempt.find(unlike, WorkLimit(self._deadline, stage.work))
                if rooms is not None or stage.is_complete:
                    return rooms
            except Contradiction:
                return None
            except OutOfWork:
                pass
            self._stage = None
        raise OutOfWork
