"""Writing a board as an SVG picture, for the page, the API and print."""

from __future__ import annotations

from kabe_rules.drawing.painter import MARGIN
from kabe_rules.kinds.registry import kind_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.drawing.annotations import Annotations
    from kabe_rules.drawing.crop import Crop
    from kabe_rules.drawing.painter import Painter
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


def painter_for(puzzle: Puzzle, crop: Crop | None = None) -> Painter:
    return kind_named(puzzle.kind).painter_type(puzzle, crop)


def render_svg(puzzle: Puzzle, board: Board | None = None) -> str:
    """Draw the puzzle, and the board's marks if there is one, as an SVG document. Raises BadBoard."""
    painter = painter_for(puzzle)
    size = f'width="{painter.width + 2 * MARGIN}" height="{painter.height + 2 * MARGIN}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{painter.view_box()}" role="img">'
        f"<title>{puzzle.title}, {puzzle.width} by {puzzle.height}</title>"
        f"{painter.picture(painter.marks(puzzle.fitted(board)))}</svg>\n"
    )


def render_diagram(puzzle: Puzzle, board: Board | None, annotations: Annotations, title: str) -> str:
    """Draw the board with annotations, as an SVG document. The title is what a screen reader says."""
    from kabe_rules.drawing.diagram import diagram  # The page starts without it.

    return diagram(painter_for(puzzle, annotations.crop), puzzle.fitted(board), annotations, title)
