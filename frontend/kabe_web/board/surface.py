"""An `<svg>` that takes pointers and the wheel, and shows what a camera sees."""

from __future__ import annotations

from browser import window

from kabe_rules.drawing.painter import CELL
from kabe_web.board.camera import Camera
from kabe_web.board.controls import FINGER, LEFT, RIGHT
from kabe_web.board.gestures import Gestures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kabe_web.board.gestures import StrokeHandler


WEIGHTS = (("--hair", 0.025, 1, 1), ("--pencil", 0.05, 1, 2), ("--wall", 0.11, 2, 4.5))
"""Each kind of line: its share of a cell, its least device pixels and its most CSS pixels."""
ZOOM_STEP = 1.5
WHEEL_LINE = 16
WHEEL_ZOOM = 1.01
"""The zoom for each pixel of a wheel's turn, or of a pinch on a trackpad."""
WHEEL_NOTCH = 25


class Surface:
    """A surface listens to an svg and sets its view box. The svg must fill its parent, and not size it."""

    def __init__(
        self, svg: Any, handler: StrokeHandler, on_zoom: Callable[[Camera], None] | None = None
    ) -> None:
        self.camera = Camera()
        self.gestures = Gestures(self.camera, handler)
        self._svg = svg
        self._on_zoom = on_zoom
        self._origin = (0.0, 0.0)
        self._view_box = ""
        svg.bind("pointerdown", self._down)
        svg.bind("pointermove", self._move)
        svg.bind("pointerup", self._up)
        svg.bind("pointercancel", self._cancel)
        svg.bind("lostpointercapture", self._cancel)
        svg.bind("blur", lambda _: svg.removeAttribute("data-pointed"))
        for name in ("contextmenu", "auxclick", "mousedown"):
            svg.bind(name, lambda event: event.preventDefault())
        svg.addEventListener("wheel", self._wheel, {"passive": False})
        # A drag that lifts while moving would start a fling, and the browser spends the next tap to stop it.
        svg.addEventListener("touchmove", lambda event: event.preventDefault(), {"passive": False})
        window.ResizeObserver.new(lambda *_: self.measure()).observe(svg.parentElement)
        window.bind("resize", lambda _: self.measure())  # browser zoom may change only the density

    def frame(self, columns: int, rows: int) -> None:
        """Show the whole of a board of this size."""
        self.gestures.drop_stroke()
        self.camera.frame(columns, rows)
        self.measure()

    def zoom_in(self) -> None:
        self._zoom(ZOOM_STEP)

    def zoom_out(self) -> None:
        self._zoom(1 / ZOOM_STEP)

    def _zoom(self, factor: float) -> None:
        self.camera.zoom_at(factor, self.camera.width / 2, self.camera.height / 2)
        self._apply()

    def focus(self) -> None:
        """Give the board the focus. Its cursor stays hidden until a key is used."""
        self._svg.setAttribute("data-pointed", "")
        self._svg.focus({"preventScroll": True})

    def reveal(self, column: float, row: float) -> None:
        """Give the board the focus, with its cursor showing and this place in view."""
        self._svg.removeAttribute("data-pointed")
        self._svg.focus()
        self.pan_to(column, row)

    def pan_to(self, column: float, row: float) -> None:
        self.camera.reveal(column, row)
        self._apply()

    def pan_to_cells(self, cells: list[int]) -> None:
        """Have all these cells in view."""
        columns = [cell % self.camera.columns + 0.5 for cell in cells]
        rows = [cell // self.camera.columns + 0.5 for cell in cells]
        self.camera.reveal_area(min(columns), min(rows), max(columns), max(rows))
        self._apply()

    def measure(self) -> None:
        """Fit the svg's present size. A change of size does this too, but only by the next frame."""
        box = self._svg.getBoundingClientRect()
        if box.width and box.height:
            self._origin = (box.left, box.top)
            self.camera.resize(box.width, box.height, window.devicePixelRatio)
            self._apply()

    def _apply(self) -> None:
        camera = self.camera
        unit = CELL / camera.cell
        view_box = f"{-camera.left * unit} {-camera.top * unit} {camera.width * unit} {camera.height * unit}"
        if view_box == self._view_box:
            return
        self._view_box = view_box
        self._svg.setAttribute("viewBox", view_box)
        for name, length in (("--view-left", -camera.left), ("--view-top", -camera.top), ("--pixel", 1)):
            self._svg.style.setProperty(name, f"{length * unit}px")
        pixel = unit / camera.density
        # Each weight is a whole number of device pixels and never none, so no line fades or vanishes.
        for name, share, thinnest, thickest in WEIGHTS:
            weight = int(min(share * camera.cell, thickest) * camera.density + 0.5)
            self._svg.style.setProperty(name, f"{max(thinnest, weight) * pixel}px")
        if self._on_zoom is not None:
            self._on_zoom(camera)

    def _place(self, event: Any) -> tuple[float, float]:
        return event.clientX - self._origin[0], event.clientY - self._origin[1]

    def _down(self, event: Any) -> None:
        if event.button > RIGHT:
            return
        box = self._svg.getBoundingClientRect()  # the page may have scrolled
        self._origin = (box.left, box.top)
        self._svg.setPointerCapture(event.pointerId)
        self.focus()
        button = event.button
        if button == LEFT and event.pointerType != "mouse":
            button = FINGER
        elif button == LEFT and event.ctrlKey:
            button = RIGHT
        self.gestures.down(event.pointerId, *self._place(event), button)

    def _move(self, event: Any) -> None:
        if self.gestures.holds(event.pointerId):
            # A browser sends one event a frame; the points in between keep a fast corner from being cut.
            between = event.getCoalescedEvents() if hasattr(event, "getCoalescedEvents") else []
            self.gestures.move(event.pointerId, [self._place(each) for each in list(between) or [event]])
            self._apply()

    def _up(self, event: Any) -> None:
        if self.gestures.holds(event.pointerId):
            self.gestures.up(event.pointerId)

    def _cancel(self, event: Any) -> None:
        if self.gestures.holds(event.pointerId):
            self.gestures.cancel(event.pointerId)

    def _wheel(self, event: Any) -> None:
        step = WHEEL_LINE if event.deltaMode else 1
        if event.ctrlKey or event.metaKey:
            self.measure()
            turn = max(-WHEEL_NOTCH, min(event.deltaY * step, WHEEL_NOTCH))
            self.camera.zoom_at(WHEEL_ZOOM**-turn, *self._place(event))
        elif self.camera.zoom > 1:
            self.camera.pan(-event.deltaX * step, -event.deltaY * step)
        else:
            return
        event.preventDefault()
        self._apply()
