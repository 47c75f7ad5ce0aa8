"""A ReportLab canvas that writes only what a one-colour press can print."""

from typing import Any, BinaryIO

from reportlab.lib.colors import toColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from kabe_server.export.book.fonts import SANS, font_name
from kabe_server.export.book.page_format import Trim

NEARLY_BLACK = 0.15
"""A darker colour is printed as solid black, since a tint would be screened into dots."""


def gray_of(colour: Any) -> float:
    """Return a colour's lightness, from 0 for black to 1 for white."""
    red, green, blue = toColor(colour).rgb()
    lightness: float = round(0.299 * red + 0.587 * green + 0.114 * blue, 2)
    return 0 if lightness < NEARLY_BLACK else lightness


class _GrayText(PDFTextObject):  # type: ignore[misc]
    def setFillColor(self, colour: Any, alpha: float | None = None) -> None:  # noqa: N802
        self.setFillGray(gray_of(colour))


class GrayCanvas(Canvas):  # type: ignore[misc]
    """Every colour becomes an opaque gray, and no font that is not embedded is ever named."""

    def __init__(self, content: BinaryIO, trim: Trim, language: str) -> None:
        super().__init__(content, tuple(trim), invariant=True, initialFontName=font_name(SANS), lang=language)

    def setFillColor(self, colour: Any, alpha: float | None = None) -> None:  # noqa: N802
        self.setFillGray(gray_of(colour))

    def setStrokeColor(self, colour: Any, alpha: float | None = None) -> None:  # noqa: N802
        self.setStrokeGray(gray_of(colour))

    def setFont(self, name: str, size: float, leading: float | None = None) -> None:  # noqa: N802
        # The renderer of drawings selects Times at its start, whether it then uses it or not.
        super().setFont(font_name(SANS) if name in pdfmetrics.standardFonts else name, size, leading)

    def beginText(self, x: float = 0, y: float = 0, direction: str | None = None) -> Any:  # noqa: N802
        return _GrayText(self, x, y, direction)
