"""Putting a board, its annotations and its row and column numbers together as one SVG picture."""

from __future__ import annotations

from kabe_rules.drawing.overlay import escaped, overlay
from kabe_rules.drawing.painter import CELL, FONT, HALF, PENCIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.drawing.annotations import Annotations
    from kabe_rules.drawing.painter import Painter
    from kabe_rules.model.board import Board

MARGIN = 12
"""This leaves room for a badge on the border, and for the grid lines that run on where a board is cropped."""
RULER_MARGIN = 30
RULER_FONT_SIZE = 15


def diagram(painter: Painter, board: Board, annotations: Annotations, title: str) -> str:
    """Draw an SVG document. The painter must have been made with the annotations' crop."""
    left, top, right, bottom = painter.bounds
    margin = RULER_MARGIN if annotations.has_rulers else MARGIN
    width, height = right - left + margin + MARGIN, bottom - top + margin + MARGIN
    size = f'width="{width}" height="{height}" viewBox="{left - margin} {top - margin} {width} {height}"'
    content = painter.picture(painter.marks(board), over=overlay(painter, annotations))
    content += _rulers(painter) if annotations.has_rulers else ""
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" class="board picture {painter.puzzle.kind}"'
    return f'{opening} {size} role="img"><title>{escaped(title)}</title>{content}</svg>\n'


def _rulers(painter: Painter) -> str:
    left, top, right, bottom = painter.bounds
    drop = HALF + RULER_FONT_SIZE * 36 // 100
    texts = [f'<text x="{x + HALF}" y="{top - 12}">{x // CELL + 1}</text>' for x in range(left, right, CELL)]
    texts += [
        f'<text x="{left - 18}" y="{y + drop}">{y // CELL + 1}</text>' for y in range(top, bottom, CELL)
    ]
    return f'<g class="numbers" fill="{PENCIL}" {FONT} font-size="{RULER_FONT_SIZE}">{"".join(texts)}</g>'
