"""A printable booklet in vector graphics: the puzzles, then their solutions."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.graphics import renderPDF
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from kabe_rules import FILLED, UNDECIDED, Board, Puzzle
from kabe_rules.formats.svg import render_svg

PAPERS = {"a4": A4, "letter": LETTER}
MOST_PER_PAGE = 6
MARGIN = 16 * mm
HEADING = 12 * mm
CAPTION = 6 * mm
GUTTER = 9 * mm
LARGEST_CELL = 14 * mm
SMALLEST_SOLUTION_CELL = 3 * mm
SOLUTIONS_PER_PAGE = (12, 6, 4, 2, 1)


class Sheet(NamedTuple):
    puzzle: Puzzle
    level: str
    solution: Board | None


class Figure(NamedTuple):
    number: int
    sheet: Sheet
    board: Board | None


class Layout(NamedTuple):
    """A page's boxes, and the side of a cell that they leave room for."""

    cell: float
    columns: int
    width: float
    height: float


def booklet(sheets: Sequence[Sheet], paper: str = "a4", per_page: int = 2) -> bytes:
    size = PAPERS[paper]
    content = BytesIO()
    canvas = Canvas(content, pagesize=size, invariant=True)
    title = " and ".join(dict.fromkeys(sheet.puzzle.title for sheet in sheets))
    canvas.setTitle(title)
    canvas.setAuthor("Kabe")
    roomy = (n for n in SOLUTIONS_PER_PAGE if _layout(sheets, size, n).cell >= SMALLEST_SOLUTION_CELL)
    sections = (
        (title, per_page, [Figure(n, sheet, None) for n, sheet in enumerate(sheets, 1)]),
        (
            "Solutions",
            next(roomy, 1),
            [Figure(n, sheet, _filled_only(sheet.solution)) for n, sheet in enumerate(sheets, 1)],
        ),
    )
    for heading, count, figures in sections:
        layout = _layout(sheets, size, count)
        for first in range(0, len(figures), count):
            _page(canvas, size, heading, layout, figures[first : first + count])
    canvas.save()
    return content.getvalue()


def _filled_only(solution: Board | None) -> Board | None:
    """Circles and joins would only clutter a small picture."""
    return solution and Board(mark if mark == FILLED else UNDECIDED for mark in solution.marks)


def _layout(sheets: Sequence[Sheet], size: tuple[float, float], count: int) -> Layout:
    """The number of columns that gives the largest cells."""
    wide, tall = max(sheet.puzzle.width for sheet in sheets), max(sheet.puzzle.height for sheet in sheets)
    layouts = []
    for columns in range(1, count + 1):
        rows = -(-count // columns)
        width = (size[0] - 2 * MARGIN + GUTTER) / columns - GUTTER
        height = (size[1] - 2 * MARGIN - HEADING + GUTTER) / rows - GUTTER
        layouts.append(
            Layout(min(width / wide, (height - CAPTION) / tall, LARGEST_CELL), columns, width, height)
        )
    return max(layouts, key=lambda layout: layout.cell)


def _page(
    canvas: Canvas, size: tuple[float, float], heading: str, layout: Layout, figures: list[Figure]
) -> None:
    canvas.setFont("Helvetica-Bold", 16)
    canvas.drawString(MARGIN, size[1] - MARGIN - 12, heading)
    canvas.setFont("Helvetica", 9)
    canvas.drawCentredString(size[0] / 2, MARGIN * 0.6, str(canvas.getPageNumber()))
    for place, figure in enumerate(figures):
        row, column = divmod(place, layout.columns)
        centre = MARGIN + column * (layout.width + GUTTER) + layout.width / 2
        _figure(
            canvas, figure, centre, size[1] - MARGIN - HEADING - row * (layout.height + GUTTER), layout.cell
        )
    canvas.showPage()


def _figure(canvas: Canvas, figure: Figure, centre: float, top: float, cell: float) -> None:
    puzzle = figure.sheet.puzzle
    drawing = svg2rlg(BytesIO(render_svg(puzzle, figure.board).encode()))
    assert drawing is not None
    scale = min(cell * puzzle.width / drawing.width, cell * puzzle.height / drawing.height)
    width, height = drawing.width * scale, drawing.height * scale
    left, baseline = centre - width / 2, top - CAPTION + 4
    canvas.setFont("Helvetica-Bold", 11)
    canvas.drawString(left + 2, baseline, str(figure.number))
    canvas.setFont("Helvetica", 9)
    canvas.drawRightString(left + width - 2, baseline, figure.sheet.level.capitalize())
    drawing.scale(scale, scale)
    renderPDF.draw(drawing, canvas, left, top - CAPTION - height)
