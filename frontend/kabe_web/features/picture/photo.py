"""The player's picture in the browser: shrunk for sending, and straightened for showing."""

from __future__ import annotations

from browser import document, window

from kabe_rules.model.errors import KabeError, TooLarge
from kabe_rules.text.message import Message
from kabe_web.features.picture.geometry import straightening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.features.picture.geometry import Point

LARGEST_FILE_MB = 50
MOST_PIXELS = 6_000_000
LARGEST_PNG = 2_000_000
STRAIGHT_SIDE, LEAST_CELL = 1000, 40


class Photo:
    """The picture is drawn afresh, so its EXIF data, which may say where it was taken, is never sent."""

    def __init__(self, canvas: Any, file: Any) -> None:
        self._canvas = canvas
        self.width: int = canvas.width
        self.height: int = canvas.height
        self.file = file
        self.address = str(window.URL.createObjectURL(file))

    async def straightened(self, crossings: list[list[Point]]) -> str:
        """Redraw the grid with square cells, and give the address of that picture."""
        columns, rows = len(crossings[0]) - 1, len(crossings) - 1
        side = max(LEAST_CELL, STRAIGHT_SIDE // max(columns, rows))
        canvas, pen = _new_canvas(columns * side, rows * side)
        pen.fillStyle = pen.createPattern(self._canvas, "no-repeat")
        for row in range(rows):
            upper, lower = crossings[row], crossings[row + 1]
            for column in range(columns):
                corners = [upper[column], upper[column + 1], lower[column + 1], lower[column]]
                pen.resetTransform()
                pen.beginPath()
                pen.rect(column * side, row * side, side, side)
                pen.setTransform(*straightening(corners, column * side, row * side, side))
                pen.fill()  # The path stays where it was made, and only the pattern is transformed.
        return str(window.URL.createObjectURL(await _encoded(canvas, "image/jpeg")))


async def open_photo(file: Any) -> Photo:
    """Decode a file in any format that the browser knows. Raises KabeError."""
    if file.size > LARGEST_FILE_MB << 20:
        raise TooLarge(Message("page.picture.too-large", most=LARGEST_FILE_MB))
    try:
        image = await window.createImageBitmap(file)
    except Exception:  # The browser says no more than that it could not.
        ending = file.name.lower().rpartition(".")[2].replace("heif", "heic")
        raise KabeError(Message("page.picture.undecodable", ending=ending)) from None
    scale = min(1, (MOST_PIXELS / (image.width * image.height)) ** 0.5)
    canvas, pen = _new_canvas(max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    pen.drawImage(image, 0, 0, canvas.width, canvas.height)
    image.close()
    # A screenshot's thin lines and flat colours are worth keeping exact.
    exact = await _encoded(canvas, "image/png") if file.type != "image/jpeg" else None
    is_light = exact is not None and exact.size <= LARGEST_PNG
    return Photo(canvas, exact if is_light else await _encoded(canvas, "image/jpeg"))


def _new_canvas(width: int, height: int) -> tuple[Any, Any]:
    canvas = document.createElement("canvas")
    canvas.setAttribute("width", width)
    canvas.setAttribute("height", height)
    pen = canvas.getContext("2d")
    pen.fillStyle = "white"
    pen.fillRect(0, 0, width, height)
    pen.imageSmoothingQuality = "high"
    return canvas, pen


def _encoded(canvas: Any, media_type: str) -> Any:
    """Return a promise of the canvas as a file."""
    result = window.Promise.withResolvers()
    canvas.toBlob(result.resolve, media_type, 0.9)
    return result.promise
