"""SVG for what the page adds to a board: highlights, ticks, rulers and small pictures."""

from __future__ import annotations

from kabe_rules.drawing.painter import CELL, HALF, path
from kabe_rules.formats.svg import painter_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from kabe_rules.drawing.painter import Painter
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


INSET = 4


def outline(painter: Painter, cells: Sequence[int]) -> str:
    """Return the path data of a line just inside the border of a set of cells."""
    width = painter.puzzle.width
    stride = width + 1  # a spare column keeps neighbours from wrapping round
    inside = {cell + cell // width for cell in cells}
    pieces = []
    for cell in cells:
        x, y = painter.corner(cell)
        here = cell + cell // width
        for beyond, along, offset in (
            (-stride, 1, INSET),
            (stride, 1, CELL - INSET),
            (-1, stride, INSET),
            (1, stride, CELL - INSET),
        ):
            if here + beyond not in inside:
                start = _setback(inside, here - along, beyond)
                length = CELL - start - _setback(inside, here + along, beyond)
                level = along == 1
                pieces.append(
                    f"M{x + start} {y + offset}h{length}" if level else f"M{x + offset} {y + start}v{length}"
                )
    return "".join(pieces)


def _setback(inside: set[int], next_cell: int, beyond: int) -> int:
    """Return how far short of its cell's end a side stops: the border turns in, turns out or runs on."""
    if next_cell not in inside:
        return INSET
    return -INSET if next_cell + beyond in inside else 0


def tick(painter: Painter, cell: int) -> str:
    """Draw a badge in the top right corner of a cell."""
    x, y = painter.corner(cell)
    return f'<circle cx="{x + 32}" cy="{y + 8}" r="5.5"/><path d="M{x + 29.4} {y + 8.2}l1.8 1.8 3.4-3.8"/>'


def highlight(painter: Painter, name: str, cells: Sequence[int]) -> str:
    """Draw a tint over the cells and a line round them, which the stylesheet colours by `name`."""
    return path(f"{name} wash", painter.cover(cells)) + path(f"{name} rim", outline(painter, cells))


def slot_highlight(painter: Painter, name: str, slots: Sequence[int]) -> str:
    """Draw a line round each slot, be it a cell or an edge."""
    pieces = []
    for slot in slots:
        cells = painter.puzzle.slot_cells(slot)
        (left, top), (right, bottom) = painter.corner(cells[0]), painter.corner(cells[-1])
        width = 14 if left < right else CELL - INSET
        height = 14 if top < bottom else CELL - INSET
        x, y = (left + right + CELL - width) // 2, (top + bottom + CELL - height) // 2
        pieces.append(f"M{x} {y}h{width}v{height}h-{width}z")
    return path(f"{name} rim", "".join(pieces))


def highlights(
    painter: Painter, cells: Mapping[str, Sequence[int]] | None, slots: Mapping[str, Sequence[int]] | None
) -> str:
    parts = [highlight(painter, name, chosen) for name, chosen in (cells or {}).items()]
    return "".join(parts + [slot_highlight(painter, name, chosen) for name, chosen in (slots or {}).items()])


def rulers(puzzle: Puzzle) -> str:
    """Draw the numbers of the columns and of the rows, which the stylesheet keeps in view."""
    columns = [f'<text x="{n * CELL + HALF}">{n + 1}</text>' for n in range(puzzle.width)]
    rows = [f'<text y="{n * CELL + HALF}">{n + 1}</text>' for n in range(puzzle.height)]
    return f'<g class="columns">{"".join(columns)}</g><g class="rows">{"".join(rows)}</g>'


def picture(
    puzzle: Puzzle,
    board: Board | None = None,
    cells: Mapping[str, Sequence[int]] | None = None,
    slots: Mapping[str, Sequence[int]] | None = None,
) -> str:
    """Draw a still `<svg>` with named highlights. Screen readers skip it, so text must describe it."""
    painter = painter_for(puzzle)
    marks = "" if board is None else painter.marks(board)
    content = painter.picture(marks, over=highlights(painter, cells, slots))
    size = f'width="{painter.width}" height="{painter.height}" viewBox="{painter.view_box()}"'
    return f'<svg class="board picture {puzzle.kind}" {size} aria-hidden="true">{content}</svg>'
