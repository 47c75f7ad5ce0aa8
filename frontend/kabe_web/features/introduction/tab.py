"""The introduction's screen, with a board of its own that takes the same input as a game's."""

from __future__ import annotations

from kabe_rules.drawing.overlay import overlay
from kabe_rules.text.message import Message
from kabe_web.board.gestures import StrokeHandler
from kabe_web.board.surface import Surface
from kabe_web.board.view import BoardView
from kabe_web.features.home.introduced import note_introduced
from kabe_web.features.introduction.attempt import Attempt
from kabe_web.kinds.registry import CONTROLS
from kabe_web.model.addresses import INTRO
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Move
    from kabe_web.app import App
    from kabe_web.board.controls import Controls, Stroke


class IntroductionTab(StrokeHandler):
    """Nothing done here is saved as a game or counted as a solve."""

    _attempt: Attempt
    _controls: Controls
    _view: BoardView

    def __init__(self, app: App) -> None:
        self._app = app
        self._surface = Surface(dom.element("intro-board"), self)
        app.key_handlers[INTRO] = self._handle_key

    def start(self) -> None:
        kind = self._app.state.kind
        self._attempt = Attempt(kind)
        puzzle = self._attempt.puzzle
        self._controls = CONTROLS[kind](puzzle)
        self._view = BoardView(dom.element("intro-board"), puzzle, "intro-grid")
        self._view.place_cursor(*self._controls.cursor_box())
        self._surface.frame(puzzle.width, puzzle.height)
        self._surface.focus()
        dom.element("intro-play").href = f"#/{kind}"
        self._show()

    def begin_stroke(self, x: float, y: float, button: int) -> Stroke | None:
        if self._attempt.task is None:
            return None
        return self._controls.press(x, y, button, 0, self._attempt.board.marks)

    def show_stroke(self, marks: dict[int, int]) -> None:
        self._view.show_pending(marks)

    def finish_stroke(self, marks: dict[int, int]) -> None:
        self._play(list(marks.items()))

    def _handle_key(self, name: str) -> bool:
        move = self._controls.key(name, self._attempt.board.marks)
        if move is None:
            return False
        self._play(move)
        box = self._controls.cursor_box()
        self._view.place_cursor(*box)
        self._surface.reveal(box[0], box[1])
        dom.set_text("intro-spoken", self._controls.describe_cursor(self._attempt.board.marks))
        return True

    def _play(self, move: Move) -> None:
        self._attempt.play(move)
        if self._attempt.task is None:
            note_introduced(self._app.storage, [self._attempt.puzzle.kind])
        self._show()

    def _show(self) -> None:
        attempt, task = self._attempt, self._attempt.task
        self._view.show(attempt.board)
        self._view.annotate(overlay(self._view.painter, attempt.annotations()))
        dom.element("intro-progress").innerHTML = "".join(
            [
                f'<span class="{"done" if n < attempt.number else ""}"></span>'
                for n in range(len(attempt.tasks))
            ]
        )
        dom.set_text("intro-text", task.text if task else Message("page.introduction.done"))
        dom.set_text("intro-remark", attempt.remark)
        dom.set_text("intro-how", task.how if task else Message("page.introduction.done-note"))
        dom.element("intro-skip").hidden = task is None
        dom.element("intro-end").hidden = task is not None
