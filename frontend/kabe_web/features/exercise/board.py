"""The exercise's live board, which takes the same input as a game's."""

from __future__ import annotations

from browser import window

from kabe_rules.drawing.overlay import overlay
from kabe_web.board.controls import FINGER
from kabe_web.board.gestures import StrokeHandler
from kabe_web.board.surface import Surface
from kabe_web.board.view import BoardView
from kabe_web.features.exercise.replies import with_cells_marked
from kabe_web.kinds.registry import CONTROLS
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.drawing.annotations import Annotations
    from kabe_rules.model.board import Board, Move
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.board.controls import Controls, Stroke

SECOND_TAP_SECONDS = 0.8
"""A tap, like the space bar, goes through the marks in turn. So its mark waits this long for another."""


class ExerciseBoard(StrokeHandler):
    """The board is `#NAME-board`. It shows one position, and passes each move to `play` without making it."""

    _board: Board
    _controls: Controls
    _view: BoardView

    def __init__(self, name: str, play: Callable[[Move], None]) -> None:
        self.pen = 0
        self.takes_marks = False
        self._name = name
        self._play = play
        self._surface = Surface(dom.element(f"{name}-board"), self)
        self._waiting: dict[int, int] = {}
        self._timer = 0
        self._is_finger = False

    def open(self, puzzle: Puzzle, board: Board) -> None:
        self.stop_waiting()
        self._board, self._controls = board, CONTROLS[puzzle.kind](puzzle)
        self._view = BoardView(dom.element(f"{self._name}-board"), puzzle, f"{self._name}-grid")
        self._view.show(board)
        self._view.draw_rulers()
        self._view.place_cursor(*self._controls.cursor_box())
        self._surface.frame(puzzle.width, puzzle.height)

    def annotate(self, annotations: Annotations) -> None:
        self.stop_waiting()
        cells = annotations.cells(self._controls.puzzle)
        board, rest = with_cells_marked(self._controls.puzzle, self._board, annotations)
        self._view.show(board)
        self._view.annotate(overlay(self._view.painter, rest) if cells else "")
        if cells:
            self._surface.pan_to_cells(cells)

    def focus(self) -> None:
        self._surface.focus()

    def stop_waiting(self) -> None:
        """Drop any mark that is waiting for a second tap."""
        window.clearTimeout(self._timer)
        self._waiting = {}

    def begin_stroke(self, x: float, y: float, button: int) -> Stroke | None:
        if not self.takes_marks:
            return None
        self._is_finger = button == FINGER
        self._controls.cell_pixels = self._surface.camera.cell
        stroke = self._controls.press(x, y, button, self.pen, self._marks())
        if stroke is not None and self._waiting:
            self._wait()  # The finger is down again, and needs time to lift.
        return stroke

    def show_stroke(self, marks: dict[int, int]) -> None:
        self._view.show_pending({**self._waiting, **marks})

    def finish_stroke(self, marks: dict[int, int]) -> None:
        self._make(marks, self._is_finger and len(marks) == 1)

    def handle_key(self, name: str) -> bool:
        move = self._controls.key(name, self._marks()) if self.takes_marks else None
        if move is None:
            return False
        box = self._controls.cursor_box()
        self._view.place_cursor(*box)
        self._surface.reveal(box[0], box[1])
        dom.set_text(f"{self._name}-spoken", self._controls.describe_cursor(self._board.after(move).marks))
        if move:
            self._make(dict(move), name == "Space")
        return True

    def _marks(self) -> list[int]:
        return list(self._board.after(list(self._waiting.items())).marks)

    def _make(self, marks: dict[int, int], may_change: bool) -> None:
        self._waiting.update(marks)
        if may_change:
            self._view.show_pending(self._waiting)
            self._wait()
        else:
            self._settle()

    def _wait(self) -> None:
        window.clearTimeout(self._timer)
        self._timer = dom.later(self._settle, SECOND_TAP_SECONDS)

    def _settle(self) -> None:
        move = list(self._waiting.items())
        self.stop_waiting()
        self._view.show_pending({})
        if move and self.takes_marks:
            self._play(move)
