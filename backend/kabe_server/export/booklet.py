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
from kabe_rules.text.message import Message

PAPERS = {"a4": A4, "letter": LETTER}
MOST_PER_PAGE = 6
MARGIN = 16 * mm
HEADING = 12 * mm
CAPTION = 6 * mm
GUTTER = 9 * mm
LARGEST_CELL = 14 * mm
SMALLEST_SOLUTION_CELL = 3 * mm
SOLUTIONS_PER_PAGE = (12, 6, 4, 2, 1)


class BookletPuzzle(NamedTuple):
    """A puzzle to print, with its level and its solution."""

    puzzle: Puzzle
    level: str
    solution: Board | None


class Figure(NamedTuple):
    """One numbered picture on a page: a puzzle, with or without marks."""

    number: int
    item: BookletPuzzle
    board: Board | None


class PageGrid(NamedTuple):
    """How a page is divided into boxes, and the side of the largest cell that fits, in points."""

    cell: float
    columns: int
    width: float
    height: float


def booklet(items: Sequence[BookletPuzzle], paper: str = "a4", per_page: int = 2) -> bytes:
    """Give the PDF. Solutions are printed as many to a page as stay legible."""
    size = PAPERS[paper]
    content = BytesIO()
    canvas = Canvas(content, pagesize=size, invariant=True)
    title = Message("booklet.title", kinds=list(dict.fromkeys(item.puzzle.title for item in items))).render()
    canvas.setTitle(title)
    canvas.setAuthor("Kabe")
    legible = (n for n in SOLUTIONS_PER_PAGE if _best_grid(items, size, n).cell >= SMALLEST_SOLUTION_CELL)
    sections = (
        (title, per_page, [Figure(n, item, None) for n, item in enumerate(items, 1)]),
        (
            Message("booklet.solutions").render(),
            next(legible, 1),
            [Figure(n, item, _filled_only(item.solution)) for n, item in enumerate(items, 1)],
        ),
    )
    for heading, count, figures in sections:
        grid = _best_grid(items, size, count)
        for first in range(0, len(figures), count):
            _draw_page(canvas, size, heading, grid, figures[first : first + count])
    canvas.save()
    return content.getvalue()


def _filled_only(solution: Board | None) -> Board | None:
    """Drop a solution's circles and joins, which would only clutter a small picture."""
    return solution and Board(mark if mark == FILLED else UNDECIDED for mark in solution.marks)


def _best_grid(items: Sequence[BookletPuzzle], size: tuple[float, float], count: int) -> PageGrid:
    """Divide a page into `count` boxes, in the number of columns that gives the largest cells."""
    wide, tall = max(item.puzzle.width for item in items), max(item.puzzle.height for item in items)
    grids = []
    for columns in range(1, count + 1):
        rows = -(-count // columns)
        width = (size[0] - 2 * MARGIN + GUTTER) / columns - GUTTER
        height = (size[1] - 2 * MARGIN - HEADING + GUTTER) / rows - GUTTER
        grids.append(
            PageGrid(min(width / wide, (height - CAPTION) / tall, LARGEST_CELL), columns, width, height)
        )
    return max(grids, key=lambda grid: grid.cell)


def _draw_page(
    canvas: Canvas, size: tuple[float, float], heading: str, grid: PageGrid, figures: list[Figure]
) -> None:
    canvas.setFont("Helvetica-Bold", 16)
    canvas.drawString(MARGIN, size[1] - MARGIN - 12, heading)
    canvas.setFont("Helvetica", 9)
    canvas.drawCentredString(size[0] / 2, MARGIN * 0.6, str(canvas.getPageNumber()))
    for place, figure in enumerate(figures):
        row, column = divmod(place, grid.columns)
        centre = MARGIN + column * (grid.width + GUTTER) + grid.width / 2
        _draw_figure(
            canvas, figure, centre, size[1] - MARGIN - HEADING - row * (grid.height + GUTTER), grid.cell
        )
    canvas.showPage()


def _draw_figure(canvas: Canvas, figure: Figure, centre: float, top: float, cell: float) -> None:
    puzzle = figure.item.puzzle
    drawing = svg2rlg(BytesIO(render_svg(puzzle, figure.board).encode()))
    assert drawing is not None
    scale = min(cell * puzzle.width / drawing.width, cell * puzzle.height / drawing.height)
    width, height = drawing.width * scale, drawing.height * scale
    left, baseline = centre - width / 2, top - CAPTION + 4
    canvas.setFont("Helvetica-Bold", 11)
    canvas.drawString(left + 2, baseline, str(figure.number))
    canvas.setFont("Helvetica", 9)
    canvas.drawRightString(
        left + width - 2, baseline, Message("booklet.level", level=figure.item.level).render()
    )
    drawing.scale(scale, scale)
    renderPDF.draw(drawing, canvas, left, top - CAPTION - height)
