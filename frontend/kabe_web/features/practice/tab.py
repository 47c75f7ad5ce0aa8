"""The practice screen, at `#/practice/KIND` for the mix and `#/practice/KIND/TECHNIQUE` for one technique."""

from __future__ import annotations

from browser import window

from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message
from kabe_web.features.course.library import Library
from kabe_web.features.exercise.coach import Coach
from kabe_web.features.exercise.mastery_markup import mastery_dots
from kabe_web.features.exercise.screen import Screen
from kabe_web.features.practice.mix import next_technique
from kabe_web.features.progress.mastery import Mastery
from kabe_web.model.addresses import Route
from kabe_web.platform import api, dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App
    from kabe_web.features.course.library import Course
    from kabe_web.features.exercise.screen import Choice

PATIENCE_MS = 6000
"""If the server takes longer to find a position, one of the course's is used."""


class PracticeTab:
    """Positions come from the server, or else from the course's exercises in turn."""

    _idea: dict[str, Any]

    def __init__(self, app: App) -> None:
        self._app = app
        self.screen = Screen(app, "practice")
        self._coach = Coach(app, self.screen)
        self._found = self._finished = self._requests = 0
        self._last = ""
        self._turns: dict[str, int] = {}
        """For each technique, the number of the course's exercise that was used last."""

    def show(self) -> None:
        kind = self._app.state.kind
        self._found = self._finished = 0
        dom.element("practice-up").href = f"#/learn/{kind}"
        dom.set_text("practice-up", Message("page.course.title", kind=kind_name(kind)))
        dom.set_text("practice-count", "")
        self._go_on()

    def _go_on(self) -> None:
        self._coach.stop()
        self._requests += 1
        self.screen.say_without_board(Message("page.practice.finding"))
        dom.element("practice-parts").innerHTML = ""
        self._app.run(self._set_exercise(self._requests))

    async def _set_exercise(self, request: int) -> None:
        kind, chosen = self._app.state.kind, Route(window.location.hash).argument.partition("/")[2]
        try:
            course = await self._app.feature(Library).course(kind)
        except api.ApiError as error:
            again = (Message("page.course.again"), self._go_on)
            self.screen.say_without_board(Message("page.course.unavailable", cause=error.cause), [again])
            return
        technique, is_mixed = chosen, chosen not in course.ideas
        if is_mixed:
            skills, chance = Mastery(self._app.storage, kind).skills(), window.Math.random()
            technique = next_technique(list(course.ideas), skills, self._last, dates.now(), chance)
        exercise = await self._exercise(course, technique)
        if request == self._requests and kind == self._app.state.kind:
            self._last, self._idea = technique, course.ideas[technique]
            title = Message("page.practice.one", name=self._idea["name"])
            dom.set_text("practice-title", Message("page.practice.mixed") if is_mixed else title)
            self._coach.start(exercise, self._idea, self._finish_exercise)
            self._show_mastery()

    async def _exercise(self, course: Course, technique: str) -> dict[str, Any]:
        order, patience = (
            {"kind": course.kind, "technique": technique},
            window.AbortSignal.timeout(PATIENCE_MS),
        )
        try:
            return dict(await api.request("POST", "practice", order, patience))
        except api.ApiError:
            exercises = course.exercises(technique)
            turn = self._turns.get(technique, int(window.Math.random() * len(exercises))) + 1
            self._turns[technique] = turn
            return exercises[turn % len(exercises)]

    def _finish_exercise(self, was_found: bool) -> list[Choice]:
        self._found += was_found
        self._finished += 1
        dom.set_text("practice-count", Message("page.practice.count", found=self._found, all=self._finished))
        self._show_mastery()
        return [(Message("page.practice.next"), self._go_on)]

    def _show_mastery(self) -> None:
        kind, technique = self._app.state.kind, self._idea["technique"]
        dots = mastery_dots(Mastery(self._app.storage, kind).skills().get(technique))
        label = dom.escape(Message("page.practice.lesson", name=self._idea["name"]))
        address = dom.escape(f"#/lesson/{kind}?part={technique}")
        dom.element("practice-parts").innerHTML = f'<a class="note" href="{address}">{label}</a>{dots}'
