"""Choosing what a learner should do next: a lesson, its closing puzzle, or practice."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.progress.mastery import Mastery
from kabe_web.features.progress.outline import lesson_address, load_outline, next_lesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.platform.storage import Storage


def suggestion(storage: Storage, kind: str) -> tuple[Message, str]:
    """Return the words and the address of the next thing to do in a kind's course."""
    lessons, skills = load_outline(storage, kind), Mastery(storage, kind).skills()
    if not lessons:
        return Message("page.progress.open-course"), f"#/learn/{kind}"
    lesson = next_lesson(lessons, skills)
    place = len(lessons) if lesson is None else lessons.index(lesson)
    for last in lessons[:place][-1:]:
        if last.is_passed(skills) and not last.is_solved(storage):
            return Message("page.progress.puzzle", number=place), last.puzzle
    if lesson is None:
        return Message("page.progress.practise"), f"#/practice/{kind}"
    words = Message("page.progress.lesson", number=place + 1, title=lesson.title)
    return words, lesson_address(kind, lesson.name)
