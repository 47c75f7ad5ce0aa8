"""A course's lessons without their exercises, which is all that Home and the play screen need of it."""

from __future__ import annotations

from kabe_web.model.saved_games import items_of, load_game, progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.features.progress.mastery import Skill
    from kabe_web.platform.storage import Storage


class LessonOutline:
    """`puzzle` is the address of the lesson's closing puzzle, and `game` the name of its saved game."""

    def __init__(self, name: str, title: str, puzzle: str, game: str, *techniques: str) -> None:
        self.name = name
        self.title = title
        self.puzzle = puzzle
        self.game = game
        self.techniques = techniques

    def is_passed(self, skills: dict[str, Skill]) -> bool:
        return all(name in skills and skills[name].is_passed for name in self.techniques)

    def is_solved(self, storage: Storage) -> bool:
        return progress(load_game(storage, self.game)) == "solved"


def save_outline(storage: Storage, kind: str, lessons: list[LessonOutline]) -> None:
    rows = [[each.name, each.title, each.puzzle, each.game, *each.techniques] for each in lessons]
    storage.save(f"kept:course:{kind}", rows)


def load_outline(storage: Storage, kind: str) -> list[LessonOutline]:
    """Return the lessons as they were when the course was last fetched, or none if it never was."""
    rows = items_of(storage.load(f"kept:course:{kind}"), list)
    return [LessonOutline(*row) for row in rows if len(row) > 4 and row == items_of(row, str)]


def next_lesson(lessons: list[LessonOutline], skills: dict[str, Skill]) -> LessonOutline | None:
    """Return the first lesson that is not passed, preferring those after the furthest one that is."""
    passed = [each.is_passed(skills) for each in lessons]
    start = max([number + 1 for number in range(len(lessons)) if passed[number]], default=0)
    waiting = [number for number in [*range(start, len(lessons)), *range(start)] if not passed[number]]
    return lessons[waiting[0]] if waiting else None


def lesson_address(kind: str, lesson: str) -> str:
    return f"#/lesson/{kind}/{lesson}"
