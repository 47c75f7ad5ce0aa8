"""The review panel. It only ever previews boards, so the game, its time and its streak stay as they are."""

from __future__ import annotations

from browser import window

from kabe_rules.text.message import Message
from kabe_web import events
from kabe_web.features.explanation.scene_view import SceneView, proof_style
from kabe_web.features.review import timeline_view
from kabe_web.features.review.replay import Replay
from kabe_web.features.review.retry import UNJUDGED
from kabe_web.features.review.retry_input import RetryInput
from kabe_web.features.review.review import Review
from kabe_web.features.review.timeline import Timeline
from kabe_web.platform import dom
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_web.app import App
    from kabe_web.features.review.review import Choice
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask

PANEL = "review"
KEY_VERBS = {
    "ArrowRight": "on",
    "ArrowLeft": "back",
    "ArrowDown": "down",
    "ArrowUp": "up",
    "Home": "first",
    "End": "last",
    "Space": "play",
    "P": "play",
    "T": "try",
}
CHOICE_KEYS = ("H", "Shift+H")
REPLAY_SECONDS = 20
"""A whole game is replayed in about this time, unless its moves would be too quick or slow to follow."""
QUICKEST_MOVE, SLOWEST_MOVE = 0.12, 0.5
JUDGING_DELAY = 1.0
"""A try is judged only after these seconds, since a mark may be a stop on the way to another."""


class ReviewPanel:
    """The panel replays the open game at once, and adds its moments when the server has found them."""

    _review: Review
    _input: RetryInput
    _board: Board
    """The game's board when the review began."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._request = LatestRequest()
        self._judging = LatestRequest()
        self._timer = 0
        self._view = SceneView(app, PANEL)
        app.key_handlers[PANEL] = self._handle_key
        app.events.on(events.TAB_SHOWN, self._pause_if_open)
        app.events.on(events.MOVED, self._follow_move)
        dom.element("review-slider").bind("input", lambda event: self.do(str(event.target.value)))

    def do(self, verb: str) -> None:
        """Do what a button or a key stands for. A number is a place, and '' opens or closes the panel."""
        if self._app.state.panel != PANEL:
            self._open()
            return
        if verb in ("", "close"):
            self._app.panels.close()
            return
        was_playing = bool(self._timer)
        self._stop()
        if verb == "play" and not was_playing:
            self._play_on()
            return
        if verb == "ask":
            self._ask()
        elif verb.isdigit():
            self._review.go_to(int(verb))
        else:
            self._review.do(verb)
        self._show()
        if verb == "try" and self._review.retry is not None:
            self._input.place_cursor()
            self._app.game.surface.focus()

    def follow_case(self, place: int) -> None:
        self._review.go_in_proof(place)
        self._show()

    def _open(self) -> None:
        app = self._app
        app.panels.open(PANEL, self._closed)
        app.game.timer.tick()
        self._board = app.session.game.board
        self._review = Review(Timeline(Replay(app.session), bool(app.settings.get("timer"))), proof_style())
        self._input = RetryInput(app, self._judge_soon)
        dom.element("review-pens").innerHTML = dom.element("pens").innerHTML
        timeline_view.show_moments(self._review.timeline)
        if self._review.timeline.last:
            self._ask()
        self._show()
        dom.element("review-first").focus({"preventScroll": True})

    def _closed(self) -> None:
        self._request.cancel()
        self._stop()
        self._input.release()

    def _follow_move(self) -> None:
        """Another browser tab may change the game, and the review is then out of date."""
        if self._app.state.panel == PANEL and self._app.session.game.board != self._board:
            self._app.panels.close()

    def _ask(self) -> None:
        timeline = self._review.timeline

        async def fetch(ask: Ask) -> None:
            replay = timeline.replay
            data = {"puzzle": replay.puzzle.to_dict(), "moves": replay.request_moves()}
            timeline.take_reply(await ask("review", data))
            self._app.game.note_help()  # It tells whether the marks are right, and the game may go on.
            timeline_view.show_moments(timeline)
            self._show()

        def fail(error: ApiError) -> None:
            timeline.failure = error.cause
            self._show()

        timeline.failure = ""
        self._request.start(fetch, fail)

    def _judge_soon(self) -> None:
        retry = self._review.retry
        self._judging.cancel()
        self._show()
        if retry is None or not retry.made:
            return

        async def judge(ask: Ask) -> None:
            await retry.judge(ask)
            self._show()

        def fail(_: ApiError) -> None:
            retry.verdict = UNJUDGED
            self._show()

        self._judging.start(judge, fail, JUDGING_DELAY)

    def _handle_key(self, name: str) -> bool:
        if self._input.handle_key(name):
            return True
        if name in CHOICE_KEYS:
            for _, verb in self._choices()[CHOICE_KEYS.index(name) :][:1]:
                self.do(verb)
        elif name in KEY_VERBS:
            self.do(KEY_VERBS[name])
        return name in CHOICE_KEYS or name in KEY_VERBS

    def _play_on(self) -> None:
        """Play until the next moment or the end. From the end, play starts again."""
        timeline = self._review.timeline
        self._review.go_to(1 if timeline.place == timeline.last else timeline.place + 1)
        seconds = min(max(REPLAY_SECONDS / max(1, timeline.last), QUICKEST_MOVE), SLOWEST_MOVE)
        goes_on = timeline.moment is None and timeline.place < timeline.last
        self._timer = dom.later(self._play_on, seconds) if goes_on else 0
        self._show()

    def _stop(self) -> None:
        self._judging.cancel()
        window.clearTimeout(self._timer)
        self._timer = 0

    def _pause_if_open(self) -> None:
        if self._timer:
            self.do("play")

    def _choices(self) -> list[Choice]:
        return [(Message("page.review.pause"), "play")] if self._timer else self._review.choices()

    def _show(self) -> None:
        review, panel = self._review, dom.element("panel-review")
        self._input.retry = review.retry
        scene = review.scene()
        mode = review.mode
        if mode != panel.getAttribute("data-mode") and dom.select("#review-moments :focus, .timeline :focus"):
            dom.element("review-first").focus()
        panel.setAttribute("data-mode", mode)
        # A screen reader could not keep up with the moves of a replay.
        dom.element("review-words").setAttribute("aria-live", "off" if self._timer else "polite")
        timeline_view.show_place(review.timeline)
        timeline_view.show_choices(self._choices())
        self._view.show(scene)
