"""The whole picture, with four handles that the player moves to the grid's corners."""

from __future__ import annotations

from browser import window

from kabe_web.features.picture.geometry import first_corners
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.features.picture.geometry import Point
    from kabe_web.features.picture.photo import Photo

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
KEY_STEP, MARGIN, HANDLE = 0.004, 0.04, 0.03
"""These are shares of the picture's longer side."""
GRIP = 0.12
"""A press this near a handle moves it without a jump, so that a finger need not hide the corner."""


class CornerPicker:
    """A press anywhere takes the nearest handle. The arrow keys move the one that has the focus."""

    def __init__(self) -> None:
        self.corners: list[Point] = []
        self._svg = dom.element("picture-whole")
        self._handles = dom.select("#picture-whole .handle")
        self._size = (1, 1)
        self._held: tuple[int, float, float] | None = None
        """The handle that is being dragged, and its offset from the pointer."""
        self._svg.bind("pointerdown", self._take)
        self._svg.bind("pointermove", self._drag)
        self._svg.bind("lostpointercapture", self._drop)
        self._svg.bind("keydown", self._key)

    def show(self, photo: Photo) -> None:
        self._size = width, height = photo.width, photo.height
        margin = MARGIN * max(self._size)
        self._svg.setAttribute("viewBox", f"{-margin} {-margin} {width + 2 * margin} {height + 2 * margin}")
        image = self._svg.querySelector("image")
        for name, value in (("href", photo.address), ("width", width), ("height", height)):
            image.setAttribute(name, value)
        self.place(first_corners(width, height))

    def place(self, corners: list[Point]) -> None:
        self.corners = corners
        self._svg.querySelector("polygon").setAttribute("points", " ".join([f"{x},{y}" for x, y in corners]))
        for handle, (x, y) in zip(self._handles, corners, strict=True):
            for name, value in (("cx", x), ("cy", y), ("r", HANDLE * max(self._size))):
                handle.setAttribute(name, value)

    def _take(self, event: Any) -> None:
        x, y = point_in(self._svg, event)
        distance, index = min([(abs(x - at[0]) + abs(y - at[1]), n) for n, at in enumerate(self.corners)])
        is_near = distance < GRIP * max(self._size)
        self._held = (
            (index, self.corners[index][0] - x, self.corners[index][1] - y) if is_near else (index, 0, 0)
        )
        self._svg.setPointerCapture(event.pointerId)
        self._drag(event)

    def _drag(self, event: Any) -> None:
        if self._held:
            (index, offset_x, offset_y), (x, y) = self._held, point_in(self._svg, event)
            self._move(index, x + offset_x, y + offset_y)

    def _drop(self, _: Any) -> None:
        self._held = None

    def _key(self, event: Any) -> None:
        if event.key in ARROWS and event.target.hasAttribute("data-corner"):
            event.preventDefault()
            index, (across, down) = int(event.target.getAttribute("data-corner")), ARROWS[event.key]
            step = KEY_STEP * max(self._size) * (8 if event.shiftKey else 1)
            self._move(index, self.corners[index][0] + across * step, self.corners[index][1] + down * step)

    def _move(self, index: int, x: float, y: float) -> None:
        self.corners[index] = [round(min(max(x, 0), self._size[0])), round(min(max(y, 0), self._size[1]))]
        self.place(self.corners)


def point_in(svg: Any, event: Any) -> tuple[float, float]:
    """Give where a pointer is, in the units of an `<svg>`."""
    point = window.DOMPoint.new(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse())
    return point.x, point.y
