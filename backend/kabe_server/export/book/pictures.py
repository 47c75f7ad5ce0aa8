"""The drawn parts of a page: boards, QR codes, level marks and rules."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import Any

from reportlab.graphics import renderPDF
from reportlab.graphics.barcode.qrencoder import QRCode, QRErrorCorrectLevel
from reportlab.graphics.shapes import Group, String
from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.platypus import Flowable
from svglib.svglib import svg2rlg

from kabe_rules import LEVELS
from kabe_rules.drawing.painter import CELL
from kabe_server.export.book.fonts import SANS_BOLD, font_name
from kabe_server.export.book.gray_canvas import gray_of

THINNEST_LINE = 0.76
"""Printers ask for 0.75 points, and this is still enough once a PDF has rounded it."""
SMALLEST_TYPE = 7.05
NEW_MARK_GRAY = 0.6
"""A step's new marks have dark colours, which in gray would pass for the black of the old ones."""
QR_MODULE = 0.42 * mm
"""A phone reads a printed code whose squares are this large."""


class BoardPicture(Flowable):  # type: ignore[misc]
    """One of Kabe's SVG pictures, at a given side of a cell. It is converted only when it is drawn."""

    def __init__(self, svg: str, cell: float) -> None:
        super().__init__()
        self._svg, self._scale = svg, cell / CELL
        self.width, self.height = (side * cell for side in size_in_cells(svg))

    def draw(self) -> None:
        drawing = svg2rlg(BytesIO(self._svg.encode()))
        assert drawing is not None
        for shape in _shapes(drawing):
            _make_printable(shape, self._scale)
        drawing.scale(self.width / drawing.width, self.height / drawing.height)
        renderPDF.draw(drawing, self.canv, 0, 0)


def size_in_cells(svg: str) -> tuple[float, float]:
    """Return a picture's width and height with its margins, as multiples of a cell's side."""
    match = re.search(r'width="(\d+)" height="(\d+)"', svg)
    assert match
    return int(match[1]) / CELL, int(match[2]) / CELL


def _shapes(group: Group) -> Iterator[Any]:
    for shape in group.contents:
        yield from _shapes(shape) if isinstance(shape, Group) else [shape]


def _make_printable(shape: Any, scale: float) -> None:
    """Leave no transparency, no hairline and no tiny type."""
    if shape.fillColor and _opacity(shape, "fill") < 1:
        # In gray, a wash would look like a gray cell. The outline that goes with it says enough.
        shape.fillColor = None
    if isinstance(shape, String):
        enlarged = min(SMALLEST_TYPE / scale, max(shape.fontSize, 0.7 * CELL / len(shape.text) ** 0.5))
        shape.y -= 0.34 * max(enlarged - shape.fontSize, 0)
        shape.fontName, shape.fontSize = font_name(SANS_BOLD), max(shape.fontSize, enlarged)
        return
    if shape.strokeColor:
        gray = 1 - (1 - gray_of(shape.strokeColor)) * _opacity(shape, "stroke")
        shape.strokeColor = Color(gray, gray, gray)
    elif shape.fillColor and 0 < gray_of(shape.fillColor) < NEW_MARK_GRAY:
        shape.fillColor = Color(NEW_MARK_GRAY, NEW_MARK_GRAY, NEW_MARK_GRAY)
    shape.strokeWidth = max(shape.strokeWidth or 0, THINNEST_LINE / scale)
    shape.fillOpacity = shape.strokeOpacity = None


def _opacity(shape: Any, paint: str) -> float:
    return min(getattr(shape, f"{paint}Color").alpha, getattr(shape, f"{paint}Opacity", None) or 1.0)


class QrCode(Flowable):  # type: ignore[misc]
    """A QR code without its quiet zone, which the space round it must give."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._code = QRCode(None, QRErrorCorrectLevel.L)
        self._code.addData(text)
        self.width = self.height = (4 * self._code.calculate_version() + 17) * QR_MODULE

    def draw(self) -> None:
        self._code.make()
        path = self.canv.beginPath()
        for row, modules in enumerate(self._code.modules, 1):
            column = 0
            for is_dark, run in groupby(map(bool, modules)):
                length = len(list(run))
                if is_dark:
                    path.rect(
                        column * QR_MODULE, self.height - row * QR_MODULE, length * QR_MODULE, QR_MODULE
                    )
                column += length
        self.canv.setFillGray(0)
        self.canv.drawPath(path, stroke=0, fill=1)


class LevelMarks(Flowable):  # type: ignore[misc]
    """A row of small squares, one for each level, filled up to this one."""

    def __init__(self, level: str, side: float) -> None:
        super().__init__()
        self._filled = LEVELS.index(level) + 1
        self.width, self.height = side * (1.6 * len(LEVELS) - 0.6), side

    def draw(self) -> None:
        self.canv.setLineWidth(THINNEST_LINE)
        for index in range(len(LEVELS)):
            self.canv.rect(1.6 * self.height * index, 0, self.height, self.height, fill=index < self._filled)


class Rule(Flowable):  # type: ignore[misc]
    """A level line."""

    def __init__(self, width: float, gray: float = 0) -> None:
        super().__init__()
        self.width, self.height, self._gray = width, THINNEST_LINE, gray

    def draw(self) -> None:
        self.canv.setLineWidth(THINNEST_LINE)
        self.canv.setStrokeGray(self._gray)
        self.canv.line(0, 0, self.width, 0)
