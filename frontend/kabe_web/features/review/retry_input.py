"""Taking the board's strokes and keys during a review, so that none of them reaches the game."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.board.gestures import Gestures, StrokeHandler
from kabe_web.kinds.registry import CONTROLS
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_web.app import App
    from kabe_web.board.controls import Stroke
    from kabe_web.features.review.retry import Retry


class RetryInput(StrokeHandler):
    """It has the board from its making until `release`. Marks go to `retry`, and with none are refused."""

    def __init__(self, app: App, on_change: Callable[[], None]) -> None:
        self.retry: Retry | None = None
        self._app = app
        self._on_change = on_change
        self._controls = CONTROLS[app.state.kind](app.session.puzzle)
        self._surface = app.game.surface
        self._games_gestures = self._surface.gestures
        self._games_gestures.drop_stroke()
        self._surface.gestures = Gestures(self._surface.camera, self)

    def release(self) -> None:
        self._surface.gestures.drop_stroke()
        self._surface.gestures = self._games_gestures
        self._app.game.input.reset()

    def begin_stroke(self, x: float, y: float, button: int) -> Stroke | None:
        if self.retry is None:
            dom.toast(Message("page.review.only-replay"))
            return None
        self._controls.cell_pixels = self._surface.camera.cell
        return self._controls.press(x, y, button, self._app.state.pen, self.retry.board.marks)

    def show_stroke(self, marks: dict[int, int]) -> None:
        allowed = self.retry.allowed(list(marks.items())) if self.retry else []
        self._app.game.display.view.show_pending(dict(allowed))

    def finish_stroke(self, marks: dict[int, int]) -> None:
        self.show_stroke({})
        if self.retry is not None and self.retry.play(list(marks.items())):
            self._on_change()

    def handle_key(self, name: str) -> bool:
        """Move the cursor or make a mark, and say whether the key meant anything on the board."""
        retry = self.retry
        move = None if retry is None else self._controls.key(name, retry.board.marks)
        if retry is None or move is None:
            return False
        if retry.play(move):
            self._on_change()
        self._surface.reveal(*self.place_cursor())
        dom.set_text("spoken", self._controls.describe_cursor(retry.board.marks))
        return True

    def place_cursor(self) -> tuple[float, float]:
        """Draw the try's own cursor, and return its place."""
        box = self._controls.cursor_box()
        self._app.game.display.view.place_cursor(*box)
        return box[0], box[1]
