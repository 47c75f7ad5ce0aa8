"""Fetching the courses, and keeping them for offline use."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.kinds.registry import KINDS
from kabe_web.features.progress.outline import LessonOutline, save_outline
from kabe_web.model.session import Session
from kabe_web.platform import api

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


class Course:
    """One kind's lessons, as `/lessons/{kind}` gives them."""

    def __init__(self, kind: str, lessons: list[dict[str, Any]]) -> None:
        self.kind = kind
        self.lessons = lessons
        self.outline = [_outline_of(lesson) for lesson in lessons]
        self.ideas = {idea["technique"]: idea for lesson in lessons for idea in lesson["ideas"]}

    def exercises(self, technique: str) -> list[dict[str, Any]]:
        return [
            each for lesson in self.lessons for each in lesson["exercises"] if each["technique"] == technique
        ]


class Library:
    """A course is fetched once in a visit. With the first, those of the other kinds are cached too."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._courses: dict[str, Course] = {}

    async def course(self, kind: str) -> Course:
        """Return a kind's course. Raises ApiError."""
        if kind not in self._courses:
            course = Course(kind, (await api.get_cached(f"lessons/{kind}"))["lessons"])
            save_outline(self._app.storage, kind, course.outline)
            if not self._courses:
                self._app.run(_cache([other for other in KINDS if other != kind]))
            self._courses[kind] = course
        return self._courses[kind]


async def _cache(kinds: list[str]) -> None:
    try:
        for path in [*[f"lessons/{kind}" for kind in kinds], *[f"techniques/{kind}" for kind in KINDS]]:
            await api.prefetch(path)
    except api.ApiError:  # The next visit tries again.
        return


def _outline_of(lesson: dict[str, Any]) -> LessonOutline:
    session = Session(read(lesson["puzzle"]))
    return LessonOutline(lesson["id"], lesson["title"], session.address, session.name, *lesson["techniques"])
