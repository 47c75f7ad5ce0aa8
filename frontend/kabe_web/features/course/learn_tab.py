"""The Learn tab, which lists a kind's lessons with the player's progress."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.drawing.steps import StepPictures
from kabe_rules.formats.svg import render_diagram
from kabe_rules.kinds.registry import LEVELS, kind_name
from kabe_rules.text.message import Message
from kabe_web.features.course.library import Library
from kabe_web.features.exercise.mastery_markup import mastery_dots
from kabe_web.features.exercise.replies import with_cells_marked
from kabe_web.features.progress.mastery import Mastery
from kabe_web.features.progress.outline import lesson_address, next_lesson
from kabe_web.features.progress.suggestion import suggestion
from kabe_web.model.phrases import level_name
from kabe_web.platform import api, dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App
    from kabe_web.features.course.library import Course
    from kabe_web.features.progress.mastery import Skill


class LearnTab:
    """No lesson is locked, since a player who comes from elsewhere may know the early ones."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._pictures: dict[str, str] = {}
        self._shown_kind = ""

    async def show(self) -> None:
        kind = self._app.state.kind
        dom.set_text("learn-title", Message("page.course.title", kind=kind_name(kind)))
        for link in dom.select("#tab-learn [data-to]"):
            link.href = f"#/{link.getAttribute('data-to')}/{kind}"
        if kind != self._shown_kind:
            dom.element("learn-course").hidden = True
            dom.set_text("learn-status", Message("page.course.fetching"))
        try:
            course = await self._app.feature(Library).course(kind)
        except api.ApiError as error:
            dom.set_text("learn-status", Message("page.course.unavailable", cause=error.cause))
            return
        if kind == self._app.state.kind:
            self._show_course(course)

    def _show_course(self, course: Course) -> None:
        storage, self._shown_kind = self._app.storage, course.kind
        skills = Mastery(storage, course.kind).skills()
        passed = len([lesson for lesson in course.outline if lesson.is_passed(skills)])
        due = len(
            [name for name, skill in skills.items() if name in course.ideas and skill.due <= dates.now()]
        )
        words, address = suggestion(storage, course.kind)
        dom.set_text("learn-next", words)
        dom.element("learn-next").href = address
        dom.set_text(
            "learn-status", Message("page.course.status", passed=passed, all=len(course.lessons), due=due)
        )
        groups: dict[str, str] = {}
        tier = 1
        for number, lesson in enumerate(course.lessons):
            tier = min(max([tier, *[idea["tier"] for idea in lesson["ideas"]]]), len(LEVELS))
            groups[LEVELS[tier - 1]] = groups.get(LEVELS[tier - 1], "") + self._card(course, number, skills)
        dom.element("learn-lessons").innerHTML = "".join(
            [
                f'<h2 class="label">{dom.escape(level_name(level))}</h2><ul class="lessons">{cards}</ul>'
                for level, cards in groups.items()
            ]
        )
        dom.element("learn-course").hidden = False

    def _card(self, course: Course, number: int, skills: dict[str, Skill]) -> str:
        lesson, outline = course.lessons[number], course.outline[number]
        is_next = outline is next_lesson(course.outline, skills)
        tags = [("next", Message("page.course.up-next"))] if is_next else []
        if outline.is_passed(skills):
            tags.append(("solved", Message("page.course.passed")))
        if outline.is_solved(self._app.storage):
            tags.append(("solved", Message("page.course.puzzle-solved")))
        label = f'<span class="label">{dom.escape(Message("page.course.number", number=number + 1))}</span>'
        label += "".join([f'<span class="tag {style}">{dom.escape(text)}</span>' for style, text in tags])
        address = dom.escape(lesson_address(course.kind, outline.name))
        techniques = "".join([_technique_link(course.kind, idea, skills) for idea in lesson["ideas"]])
        return (
            f'<li class="box"{" data-next" * is_next}>'
            f'<div class="lesson-picture" aria-hidden="true">{self._picture(course.kind, lesson)}</div>'
            f'<div><div class="row">{label}</div>'
            f'<h3><a href="{address}">{dom.escape(outline.title)}</a></h3>{techniques}</div></li>'
        )

    def _picture(self, kind: str, lesson: dict[str, Any]) -> str:
        name, idea = f"{kind}/{lesson['id']}", lesson["ideas"][0]
        if name not in self._pictures:
            puzzle = read(idea["puzzle"])
            board = puzzle.board_from_dict(idea["board"])
            annotations = StepPictures(puzzle, board, {**idea["step"], "proof": None}).annotations
            annotations.crop, annotations.has_rulers, annotations.rings = None, False, []
            self._pictures[name] = render_diagram(
                puzzle, *with_cells_marked(puzzle, board, annotations), idea["name"]
            )
        return self._pictures[name]


def _technique_link(kind: str, idea: dict[str, Any], skills: dict[str, Skill]) -> str:
    address = dom.escape(f"#/practice/{kind}/{idea['technique']}")
    tip = dom.escape(Message("page.course.practise-one", name=idea["name"]))
    content = f"<span>{dom.escape(idea['name'])}</span>{mastery_dots(skills.get(idea['technique']))}"
    return f'<a class="skill" href="{address}" title="{tip}">{content}</a>'
