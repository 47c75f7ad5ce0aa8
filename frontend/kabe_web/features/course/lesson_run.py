"""A learner's way through one lesson. It needs no browser."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ENOUGH = 2
"""A learner who has found this many moves of a technique can go on."""


class LessonRun:
    """A lesson has a part for each idea with its exercises, and a last part for its puzzle."""

    def __init__(self, lesson: dict[str, Any], part: int) -> None:
        self.lesson = lesson
        self.part = part
        self.found = 0
        """How many of this part's exercises the learner has solved without being shown the answer."""
        self._finished = 0

    @property
    def idea(self) -> dict[str, Any] | None:
        """The present idea, or None in the last part."""
        ideas = self.lesson["ideas"]
        return dict(ideas[self.part]) if self.part < len(ideas) else None

    @property
    def exercises_left(self) -> list[dict[str, Any]]:
        technique = self.lesson["techniques"][self.part]
        return [each for each in self.lesson["exercises"] if each["technique"] == technique][self._finished :]

    @property
    def can_go_on(self) -> bool:
        """Whether the learner has found enough moves, or has seen all the exercises and so is never stuck."""
        return self.found >= ENOUGH or not self.exercises_left

    def finish_exercise(self, was_found: bool) -> None:
        self._finished += 1
        self.found += was_found


def starting_part(techniques: list[str], asked_for: str, passed: list[str]) -> int:
    """Return the part that an address asks for, or else the first that is not passed, or else the first."""
    parts = [*techniques, "puzzle"]
    waiting = [asked_for] if asked_for in parts else [name for name in techniques if name not in passed]
    return parts.index(waiting[0]) if waiting else 0
