"""A board as a PNG. It is the picture of `render_svg`, drawn by way of the PDF that a booklet would have."""

import threading
from io import BytesIO

import pypdfium2
from reportlab.graphics import renderPDF
from svglib.svglib import svg2rlg

from kabe_rules import Board, Puzzle
from kabe_rules.drawing.painter import CELL, MARGIN
from kabe_rules.formats.svg import render_svg

CELL_PIXELS = 80
LONGEST_SIDE = 4096

_pdfium_lock = threading.Lock()
"""PDFium may be used by only one thread at a time."""


def render_png(puzzle: Puzzle, board: Board | None = None, *, longest_side: int = LONGEST_SIDE) -> bytes:
    """Draw the puzzle and any marks on white, with smaller cells if `longest_side` pixels are too few."""
    units = max(puzzle.width, puzzle.height) * CELL + 2 * MARGIN
    pixels = min(longest_side, units * CELL_PIXELS // CELL)
    pdf = renderPDF.drawToString(svg2rlg(BytesIO(render_svg(puzzle, board).encode())))
    content = BytesIO()
    with _pdfium_lock, pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        # PDFium rounds the size up, so an exact scale could give a pixel too many.
        bitmap = page.render(scale=(pixels - 0.01) / max(page.get_size()))
        picture = bitmap.to_pil().convert("RGB")
        bitmap.close()
    picture.save(content, "PNG")
    return content.getvalue()
