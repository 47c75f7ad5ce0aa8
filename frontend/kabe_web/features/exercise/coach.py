"""Setting one exercise on a screen, and answering each mark that the learner makes."""

from __future__ import annotations

from browser import window

from kabe_rules.drawing.annotations import CONSEQUENCE
from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.text.message import Message
from kabe_web.board.controls import MARK_NAMES
from kabe_web.features.exercise import replies
from kabe_web.features.exercise.attempt import FALSE, RIGHT, Attempt
from kabe_web.features.explanation.scene import Scene
from kabe_web.features.explanation.scene_view import proof_style
from kabe_web.features.progress.mastery import Mastery
from kabe_web.platform import dates
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kabe_rules.model.board import Move
    from kabe_web.app import App
    from kabe_web.features.exercise.screen import Choice, Screen
    from kabe_web.platform.latest_request import Ask


class Coach:
    """An exercise counts once towards mastery: as right, or else at the first false mark or help."""

    _attempt: Attempt
    _idea: dict[str, Any]
    _on_done: Callable[[bool], list[Choice]]

    def __init__(self, app: App, screen: Screen) -> None:
        self._app = app
        self._screen = screen
        self._request = LatestRequest()
        self._is_counted = self._has_looked = False

    def start(
        self, exercise: dict[str, Any], idea: dict[str, Any], on_done: Callable[[bool], list[Choice]]
    ) -> None:
        """Set an exercise. `on_done` hears whether the learner found the move, and gives the ways on."""
        self.stop()
        self._attempt, self._idea, self._on_done = Attempt(exercise), idea, on_done
        self._is_counted = self._has_looked = False
        self._screen.open(self._attempt.puzzle, self._attempt.board)
        self._set_task()

    def stop(self) -> None:
        """Drop any reply that is still on its way."""
        self._request.cancel()

    def _set_task(self) -> None:
        self.stop()
        method = replies.method_of(self._attempt, self._idea["summary"])
        text = Message("page.exercise.task", name=self._idea["name"], summary=method)
        self._await_mark([Scene(Message("page.exercise.your-move"), text)])

    def _await_mark(self, scenes: list[Scene], tone: str = "") -> None:
        choices: list[Choice] = [(Message("page.exercise.hint"), self._point_out)]
        if self._has_looked or tone == FALSE:
            choices = [(Message("page.exercise.show"), self._give_answer)]
        if tone == FALSE:
            choices.insert(0, (Message("page.exercise.again"), self._set_task))
        pointer = "finger" if window.matchMedia("(pointer: coarse)").matches else "mouse"
        note = Message(f"page.exercise.how.{self._attempt.puzzle.kind}", pointer=pointer)
        if tone == FALSE and scenes[0].annotations.labels:
            note = Message("page.exercise.proof-legend")
        self._screen.say(scenes, choices, tone, note, self._judge)

    def _judge(self, move: Move) -> None:
        attempt = self._attempt
        judged = attempt.judge(move)
        if judged is None and all(attempt.is_open(slot) for slot, _ in move):
            return  # The learner took a mark back before it was judged.
        self.stop()
        if judged is None:
            self._await_mark([Scene("", Message("page.exercise.settled", name=self._idea["name"]))])
            return
        verdict, slot, mark = judged
        if verdict == RIGHT:
            self._accept(slot, mark)
        elif verdict == FALSE:
            self._refuse(slot, mark)
        else:
            self._await_mark([replies.true_for_another_reason(self._idea["name"], slot, mark)])

    def _accept(self, slot: int, mark: int) -> None:
        self._count(True)
        attempt, choices = self._attempt, self._on_done(True)

        def show(step: dict[str, Any] | None) -> None:
            scenes = [replies.right_without_step(self._idea["summary"], slot, mark)]
            if step is not None:
                scenes = replies.reason(attempt, replies.RIGHT_TITLE, step, proof_style())
            self._screen.say(scenes, choices, RIGHT)

        own_step = attempt.step_at(slot)
        show(own_step)
        if own_step is None:
            self._ask_why_not(slot, FILLED + CLEARED - mark, show)

    def _refuse(self, slot: int, mark: int) -> None:
        self._count(False)
        attempt = self._attempt

        def show(step: dict[str, Any] | None) -> None:
            if step is None:
                self._await_mark([replies.refutation_by_rules(attempt, slot, mark)], FALSE)
            else:
                self._await_mark(replies.refutation(attempt, step, proof_style()), FALSE)

        own_step = attempt.step_at(slot)
        if own_step is None:
            text = Message("page.exercise.finding-why")
            self._await_mark([replies.mark_alone(replies.WRONG_TITLE, text, CONSEQUENCE, slot, mark)], FALSE)
            self._ask_why_not(slot, mark, show)
        else:
            show(own_step)

    def _ask_why_not(self, slot: int, mark: int, show: Callable[[dict[str, Any] | None], None]) -> None:
        """Ask the server for the step that rules a mark out, and show it, or None if there is no proof."""
        puzzle, board = self._attempt.puzzle, self._attempt.board
        position = {"puzzle": puzzle.to_dict(), "board": puzzle.board_to_dict(board)}

        async def work(ask: Ask) -> None:
            step = (await ask("refute", {**position, "slot": slot, "mark": MARK_NAMES[mark]})).get("step")
            show(step if step and step["technique"] != "search" else None)

        self._request.start(work, lambda _: show(None))

    def _point_out(self) -> None:
        self.stop()
        self._count(False)
        self._has_looked = True
        self._await_mark([replies.where_to_look(self._attempt, self._idea["summary"])])

    def _give_answer(self) -> None:
        self.stop()
        self._count(False)
        scenes = replies.reason(
            self._attempt, Message("page.exercise.answer"), self._attempt.step, proof_style()
        )
        self._screen.say(scenes, self._on_done(False))

    def _count(self, is_right: bool) -> None:
        if not self._is_counted:
            self._is_counted = True
            mastery = Mastery(self._app.storage, self._attempt.puzzle.kind)
            mastery.note_answer(self._attempt.technique, is_right, dates.now())
