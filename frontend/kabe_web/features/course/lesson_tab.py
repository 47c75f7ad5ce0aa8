"""The screen of a lesson, at `#/lesson/KIND/LESSON?part=TECHNIQUE`. The part alone is enough to find it."""

from __future__ import annotations

from browser import document, window

from kabe_rules import read
from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message
from kabe_web import router
from kabe_web.features.course.lesson_run import ENOUGH, LessonRun, starting_part
from kabe_web.features.course.library import Library
from kabe_web.features.exercise.coach import Coach
from kabe_web.features.exercise.screen import Screen
from kabe_web.features.explanation.proof import Proof
from kabe_web.features.explanation.scene import Scene
from kabe_web.features.explanation.scene_view import proof_style
from kabe_web.features.progress.mastery import Mastery
from kabe_web.features.progress.outline import lesson_address, next_lesson
from kabe_web.model.addresses import Route
from kabe_web.model.phrases import sentences
from kabe_web.platform import api, dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App
    from kabe_web.features.course.library import Course
    from kabe_web.features.exercise.screen import Choice

NAME = "lesson"


class LessonTab:
    """With `from=game` in the address, as a hint gives it, the lesson leads back to the open game."""

    _course: Course
    _run: LessonRun

    def __init__(self, app: App) -> None:
        self._app = app
        self.screen = Screen(app, NAME)
        self._coach = Coach(app, self.screen)
        self._number = 0
        self._is_from_game = False

    async def show(self) -> None:
        address, kind = window.location.hash, self._app.state.kind
        route = Route(address)
        self._is_from_game = route.query.get("from") == "game"
        self._coach.stop()
        self._show_way_up(kind)
        self.screen.say_without_board(Message("page.course.fetching"))
        try:
            course = await self._app.feature(Library).course(kind)
        except api.ApiError as error:
            again = (Message("page.course.again"), self._show_again)
            self.screen.say_without_board(Message("page.course.unavailable", cause=error.cause), [again])
            return
        if window.location.hash == address:  # Otherwise another lesson has been opened meanwhile.
            self._course = course
            self._open(route.argument.partition("/")[2], route.query.get("part", ""))

    def _show_again(self) -> None:
        self._app.run(self.show())

    def _open(self, name: str, part: str) -> None:
        outline, skills = self._course.outline, self._mastery().skills()
        named = [each for each in outline if each.name == name or (not name and part in each.techniques)]
        if name and not named:
            dom.toast(Message("page.course.no-lesson"))
        self._number = outline.index(named[0] if named else next_lesson(outline, skills) or outline[0])
        lesson = self._course.lessons[self._number]
        passed = [technique for technique, skill in skills.items() if skill.is_passed]
        dom.set_text("lesson-title", lesson["title"])
        dom.set_text("lesson-count", Message("page.course.count", number=self._number + 1, all=len(outline)))
        document.title = dom.text(Message("page.router.title", subject=lesson["title"], site=dom.SITE_NAME))
        self._begin_part(starting_part(lesson["techniques"], part, passed))

    def _begin_part(self, part: int) -> None:
        self._coach.stop()
        self._run = LessonRun(self._course.lessons[self._number], part)
        window.history.replaceState("", "", self._address_of(part))
        self._show_parts()
        idea = self._run.idea
        if idea is None:
            self._offer_puzzle()
        else:
            self._show_idea(idea)

    def _show_idea(self, idea: dict[str, Any]) -> None:
        puzzle = read(idea["puzzle"])
        board = puzzle.board_from_dict(idea["board"])
        scenes = Proof(puzzle, board, idea["step"], proof_style()).scenes
        scenes[0].title, scenes[0].text = idea["name"], idea["text"]
        example = [Message("page.course.here", text=idea["step"]["text"])]
        legend = [Message("page.course.legend")] if self._number == 0 or self._is_from_game else []
        if len(scenes[0].cards) == 1:  # A what-if is the first proof that a learner meets.
            legend = [Message("page.exercise.proof-legend")]
        self.screen.open(puzzle, board, is_example=True)
        choices = [(Message("page.course.try"), self._set_exercise), *self._way_to_game()]
        self.screen.say(scenes, choices, note=sentences(example + legend))

    def _set_exercise(self) -> None:
        exercise = self._run.exercises_left[0]
        self._coach.start(exercise, self._course.ideas[exercise["technique"]], self._finish_exercise)

    def _finish_exercise(self, was_found: bool) -> list[Choice]:
        run, techniques = self._run, self._run.lesson["techniques"]
        run.finish_exercise(was_found)
        if run.can_go_on:
            self._mastery().note_passed(techniques[run.part], dates.now())
        self._show_parts()
        if not run.can_go_on:
            return [(Message("page.course.next-exercise"), self._set_exercise)]
        is_last = run.part + 1 == len(techniques)
        label = Message("page.course.finish") if is_last else Message("page.course.next-idea")
        onward = self._way_to_game() or [(label, lambda: self._begin_part(run.part + 1))]
        more = [(Message("page.course.one-more"), self._set_exercise)] if run.exercises_left else []
        return [*onward, *more]

    def _offer_puzzle(self) -> None:
        course, puzzle = self._course, read(self._run.lesson["puzzle"])
        choices: list[Choice] = [
            (Message("page.course.solve"), lambda: router.go(course.outline[self._number].puzzle))
        ]
        if self._number + 1 < len(course.outline):
            following = lesson_address(course.kind, course.outline[self._number + 1].name)
            choices.append((Message("page.course.next-lesson"), lambda: router.go(following)))
        else:
            choices.append((Message("page.course.practise"), lambda: router.go(f"#/practice/{course.kind}")))
        self.screen.open(puzzle, puzzle.start_board())
        scene = Scene(Message("page.course.whole-puzzle"), Message("page.course.whole-puzzle-text"))
        self.screen.say([scene], choices, note=Message(f"page.course.goal.{course.kind}"))

    def _show_parts(self) -> None:
        """Draw a bar for each part, which fills as the learner finds moves, and is a link to that part."""
        run, skills, links = self._run, self._mastery().skills(), []
        for part, idea in enumerate(run.lesson["ideas"]):
            is_passed = idea["technique"] in skills and skills[idea["technique"]].is_passed
            done = ENOUGH if is_passed else min(ENOUGH, run.found) * (part == run.part)
            links.append(self._part_link(part, idea["name"], done, ENOUGH))
        is_solved = self._course.outline[self._number].is_solved(self._app.storage)
        links.append(self._part_link(len(links), Message("page.course.whole-puzzle"), int(is_solved), 1))
        holder = dom.element("lesson-parts")
        had_focus = holder.matches(":focus-within")
        holder.innerHTML = "".join(links)
        if had_focus:
            holder.children[run.part].focus()

    def _part_link(self, part: int, name: Message | str, done: int, count: int) -> str:
        bars = '<span class="done"></span>' * done + "<span></span>" * (count - done)
        current, label = "step" if part == self._run.part else "false", dom.escape(name)
        names = f'aria-label="{label}" title="{label}" aria-current="{current}"'
        return f'<a href="{dom.escape(self._address_of(part))}" {names}>{bars}</a>'

    def _address_of(self, part: int) -> str:
        lesson = self._run.lesson
        query = f"?part={[*lesson['techniques'], 'puzzle'][part]}" + "&from=game" * self._is_from_game
        return lesson_address(self._course.kind, lesson["id"]) + query

    def _show_way_up(self, kind: str) -> None:
        label, address = Message("page.course.title", kind=kind_name(kind)), f"#/learn/{kind}"
        if self._is_from_game:
            label, address = Message("page.course.to-game"), self._app.session.address
        dom.element("lesson-up").href = address
        dom.set_text("lesson-up", label)

    def _way_to_game(self) -> list[Choice]:
        choice = (Message("page.course.to-game"), lambda: router.go(self._app.session.address))
        return [choice] if self._is_from_game else []

    def _mastery(self) -> Mastery:
        return Mastery(self._app.storage, self._course.kind)
