"""Telling a stroke from a pinch. One pointer draws; two move the camera and draw nothing."""

from __future__ import annotations

from kabe_web.board.controls import FINGER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.board.camera import Camera
    from kabe_web.board.controls import Stroke


FINGER_SLOP = 6
"""Pixels that a fingertip rolls during a tap, or while a second finger is on its way."""


class StrokeHandler:
    """What a board's strokes are passed to. The game has one, and so has the editor."""

    def begin_stroke(self, x: float, y: float, button: int) -> Stroke | None:
        """Return the stroke that a press at this place starts, or None to ignore the press."""
        raise NotImplementedError

    def show_stroke(self, marks: dict[int, int]) -> None:
        """Draw these marks for now, in place of the last ones. None of them is made yet."""
        raise NotImplementedError

    def finish_stroke(self, marks: dict[int, int]) -> None:
        """Make these marks, now that the pointer has lifted."""
        raise NotImplementedError


class Gestures:
    """The pointers that are down are followed here, and become strokes or moves of the camera."""

    def __init__(self, camera: Camera, handler: StrokeHandler) -> None:
        self._camera = camera
        self._handler = handler
        self._pointers: dict[int, tuple[float, float]] = {}
        self._stroke: Stroke | None = None
        self._resting = False

    def holds(self, pointer: int) -> bool:
        return pointer in self._pointers

    def down(self, pointer: int, x: float, y: float, button: int) -> None:
        self._pointers[pointer] = (x, y)
        self.drop_stroke()
        if len(self._pointers) == 1:
            self._stroke = self._handler.begin_stroke(*self._camera.to_board(x, y), button)
            self._resting = button == FINGER
            if self._stroke is not None and not self._resting:
                self._handler.show_stroke(self._stroke.marks)

    def move(self, pointer: int, path: list[tuple[float, float]]) -> None:
        """Follow a pointer along `path`, which is where it has been since the last call."""
        if len(self._pointers) > 1:
            self._pinch(pointer, path[-1])
        elif not self._resting or _distance(self._pointers[pointer], path[-1]) > FINGER_SLOP:
            self._resting = False
            self._pointers[pointer] = path[-1]
            if self._stroke is not None:
                for x, y in path:
                    self._stroke.drag(*self._camera.to_board(x, y))
                self._handler.show_stroke(self._stroke.marks)

    def up(self, pointer: int) -> None:
        del self._pointers[pointer]
        stroke, self._stroke = self._stroke, None
        if stroke is not None:
            self._handler.finish_stroke(stroke.marks)

    def cancel(self, pointer: int) -> None:
        self.drop_stroke()
        self.up(pointer)

    def drop_stroke(self) -> None:
        """Abandon the stroke that is under way, if any, without making its marks."""
        if self._stroke is not None:
            self._stroke = None
            self._handler.show_stroke({})

    def _pinch(self, pointer: int, now: tuple[float, float]) -> None:
        before, self._pointers[pointer] = self._pointers[pointer], now
        other = next(place for held, place in self._pointers.items() if held != pointer)
        factor = max(_distance(now, other), 1) / max(_distance(before, other), 1)
        self._camera.zoom_at(factor, (before[0] + other[0]) / 2, (before[1] + other[1]) / 2)
        self._camera.pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2)


def _distance(first: tuple[float, float], second: tuple[float, float]) -> float:
    return float(((first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2) ** 0.5)
