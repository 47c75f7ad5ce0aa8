"""A learner's attempt at one exercise, as the API gives it. It needs no browser."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.drawing.steps import move_of
from kabe_rules.model.board import UNDECIDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Move

RIGHT = "right"
"""The exercise's technique justifies the mark."""
TRUE = "true"
"""The solution has the mark, but for another reason."""
FALSE = "false"


class Attempt:
    """The board never changes, so that every reason fits it. A mark is judged, and then taken back."""

    def __init__(self, exercise: dict[str, Any]) -> None:
        self.technique: str = exercise["technique"]
        self.step: dict[str, Any] = exercise["step"]
        self.puzzle = read(exercise["puzzle"])
        self.board = self.puzzle.board_from_dict(exercise["board"])
        self._answers = self.puzzle.board_from_dict(exercise["answers"]).marks
        self._solution = self.puzzle.board_from_dict(exercise["solution"]).marks
        self._steps: list[dict[str, Any]] = [*(self.step["parts"] or [self.step]), *exercise["other_steps"]]

    def judge(self, move: Move) -> tuple[str, int, int] | None:
        """Return the verdict on a move, with the slot and mark that decide it, or None if it marks nothing.

        One false mark spoils a stroke. Otherwise one justified mark is enough.
        """
        marks = [(slot, mark) for slot, mark in move if mark != UNDECIDED and self.is_open(slot)]
        found = [(FALSE, slot, mark) for slot, mark in marks if self._solution[slot] != mark]
        found += [(RIGHT, slot, mark) for slot, mark in marks if self._answers[slot] == mark]
        found += [(TRUE, slot, mark) for slot, mark in marks]
        return found[0] if found else None

    def is_open(self, slot: int) -> bool:
        return self.board.marks[slot] == UNDECIDED

    def step_at(self, slot: int) -> dict[str, Any] | None:
        """Return the exercise's own step that decides this slot, if it has one."""
        for step in self._steps:
            if slot in [marked for marked, _ in move_of(self.puzzle, step)]:
                return step
        return None
