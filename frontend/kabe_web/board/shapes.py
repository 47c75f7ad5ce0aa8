"""SVG for what the page adds to a board: highlights, ticks, rulers and small pictures."""

from __future__ import annotations

from kabe_rules.drawing.outline import outline
from kabe_rules.drawing.painter import CELL, HALF, path
from kabe_rules.formats.svg import painter_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from kabe_rules.drawing.painter import Painter
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


INSET = 4


def tick(painter: Painter, cell: int) -> str:
    """Draw a badge in the top right corner of a cell."""
    x, y = painter.corner(cell)
    return f'<circle cx="{x + 32}" cy="{y + 8}" r="5.5"/><path d="M{x + 29.4} {y + 8.2}l1.8 1.8 3.4-3.8"/>'


def highlight(painter: Painter, name: str, cells: Sequence[int]) -> str:
    """Draw a tint over the cells and a line round them, which the stylesheet colours by `name`."""
    return path(f"{name} wash", painter.cover(cells)) + path(f"{name} rim", outline(painter, cells, INSET))


def highlights(painter: Painter, cells: Mapping[str, Sequence[int]] | None) -> str:
    return "".join([highlight(painter, name, chosen) for name, chosen in (cells or {}).items()])


def rulers(puzzle: Puzzle) -> str:
    """Draw the numbers of the columns and of the rows, which the stylesheet keeps in view."""
    columns = [f'<text x="{n * CELL + HALF}">{n + 1}</text>' for n in range(puzzle.width)]
    rows = [f'<text y="{n * CELL + HALF}">{n + 1}</text>' for n in range(puzzle.height)]
    return f'<g class="columns">{"".join(columns)}</g><g class="rows">{"".join(rows)}</g>'


def picture(
    puzzle: Puzzle,
    board: Board | None = None,
    cells: Mapping[str, Sequence[int]] | None = None,
) -> str:
    """Draw a still `<svg>` with named highlights. Screen readers skip it, so text must describe it."""
    painter = painter_for(puzzle)
    marks = "" if board is None else painter.marks(board)
    content = painter.picture(marks, over=highlights(painter, cells))
    size = f'width="{painter.width}" height="{painter.height}" viewBox="{painter.view_box()}"'
    return f'<svg class="board picture {puzzle.kind}" {size} aria-hidden="true">{content}</svg>'
