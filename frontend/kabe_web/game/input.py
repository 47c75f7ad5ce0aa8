"""Turning the strokes and keys on `svg#board` into moves."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.board.gestures import StrokeHandler
from kabe_web.board.surface import Surface
from kabe_web.kinds.registry import CONTROLS
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.model.board import Move
    from kabe_web.board.camera import Camera
    from kabe_web.board.controls import Controls, Stroke
    from kabe_web.game.display import GameDisplay
    from kabe_web.game.panels import Panels
    from kabe_web.state import AppState


class GameInput(StrokeHandler):
    """The kind's controls say what a press or a key means, and the move is passed to `play`."""

    _controls: Controls

    def __init__(
        self, state: AppState, display: GameDisplay, panels: Panels, play: Callable[[Move], None]
    ) -> None:
        self._state = state
        self._display = display
        self._panels = panels
        self._play = play
        self.surface = Surface(dom.element("board"), self, _enable_zoom_buttons)

    def reset(self) -> None:
        """Start on a newly opened puzzle, with all of it in view and the cursor at its top left."""
        puzzle = self._state.session.puzzle
        self._controls = CONTROLS[puzzle.kind](puzzle)
        self._display.view.place_cursor(*self._controls.cursor_box())
        self.surface.frame(puzzle.width, puzzle.height)

    def begin_stroke(self, x: float, y: float, button: int) -> Stroke | None:
        state = self._state
        if state.is_busy or not state.is_ready:
            return None
        board = state.session.game.board
        if state.previewed not in (None, board):
            dom.toast(Message("page.game.not-own-board"))
            return None
        self._controls.cell_pixels = self.surface.camera.cell
        return self._controls.press(x, y, button, state.pen, board.marks)

    def show_stroke(self, marks: dict[int, int]) -> None:
        self._display.view.show_pending(marks, self._state.session.game.in_trial)

    def finish_stroke(self, marks: dict[int, int]) -> None:
        if (
            marks and self._state.is_previewing
        ):  # The preview looked just like the game, as a demo first does.
            self._panels.close()
        self._play(list(marks.items()))
        self.show_stroke({})

    def handle_key(self, name: str) -> bool:
        """Move the cursor or make a mark, and say whether the key meant anything on the board."""
        state, game = self._state, self._state.session.game
        move = None if state.is_busy or state.is_previewing else self._controls.key(name, game.board.marks)
        if move is None:
            return False
        self._play(move)
        box = self._controls.cursor_box()
        self._display.view.place_cursor(*box)
        self.surface.reveal(box[0], box[1])
        dom.set_text("spoken", self._controls.describe_cursor(game.board.marks))
        return True


def _enable_zoom_buttons(camera: Camera) -> None:
    dom.enable("zoom-in", camera.zoom < camera.deepest_zoom)
    dom.enable("zoom-out", camera.zoom > 1)
