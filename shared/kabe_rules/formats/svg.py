"""A board as SVG text, for the page, the API and print."""

from __future__ import annotations

from kabe_rules.drawing.painter import MARGIN
from kabe_rules.kinds.double_choco.painter import DoubleChocoPainter
from kabe_rules.kinds.nurikabe.painter import NurikabePainter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.drawing.painter import Painter
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle

PAINTERS: dict[str, type[Painter]] = {"nurikabe": NurikabePainter, "double-choco": DoubleChocoPainter}


def painter_for(puzzle: Puzzle) -> Painter:
    return PAINTERS[puzzle.kind](puzzle)


def render_svg(puzzle: Puzzle, board: Board | None = None) -> str:
    """A standalone picture of the puzzle, with the board's marks if given. Raises BadBoard."""
    painter = painter_for(puzzle)
    size = f'width="{painter.width + 2 * MARGIN}" height="{painter.height + 2 * MARGIN}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{painter.view_box()}" role="img">'
        f"<title>{puzzle.title}, {puzzle.width} by {puzzle.height}</title>"
        f"{painter.picture(painter.marks(puzzle.fitted(board)))}</svg>\n"
    )
