"""The shapes of a board, as pieces of SVG. Each kind has a subclass.

Colours and widths are plain attributes, which any converter reads. The page's stylesheet overrides
them through the class names.
"""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.model.puzzle import clue_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle

CELL = 40
"""The side of a cell, in SVG units."""
HALF = CELL // 2
MARGIN = 4
INK = "#1f1d1a"
PENCIL = "#6b665e"
FONT_SIZES = (25, 22, 16, 13, 11, 9)
"""The font size of a clue with one digit, with two digits, and so on."""


class Painter:
    """A painter draws one puzzle: its paper, grid lines, frame and clues, and any board's marks."""

    filled_style = ""
    """The SVG attributes of the path that holds the filled marks."""
    cleared_style = ""
    """The SVG attributes of the path that holds the cleared marks."""
    lines_over_marks = False
    """Whether the grid lines are drawn on top of the marks, so that they show between black cells."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.width = puzzle.width * CELL
        self.height = puzzle.height * CELL

    def filled(self, slot: int) -> str:
        """Return the SVG path data that draws a filled slot."""
        raise NotImplementedError

    def cleared(self, slot: int) -> str:
        """Return the SVG path data that draws a cleared slot, or "" if nothing is drawn there."""
        raise NotImplementedError

    def background(self) -> str:
        """Draw what the puzzle itself prints under the marks, such as gray cells."""
        return ""

    def corner(self, cell: int) -> tuple[int, int]:
        """Return the top left point of a cell."""
        width = self.puzzle.width
        return cell % width * CELL, cell // width * CELL

    def cover(self, cells: Iterable[int]) -> str:
        """Return the SVG path data that covers the given cells."""
        width = self.puzzle.width
        return "".join([f"M{c % width * CELL} {c // width * CELL}h{CELL}v{CELL}h-{CELL}z" for c in cells])

    def marks(self, board: Board) -> str:
        """Draw all of a board's marks."""
        cleared = "".join([self.cleared(slot) for slot, mark in enumerate(board.marks) if mark == CLEARED])
        filled = "".join([self.filled(slot) for slot, mark in enumerate(board.marks) if mark == FILLED])
        return path("cleared", cleared, self.cleared_style) + path("filled", filled, self.filled_style)

    def picture(self, marks: str, under: str = "", over: str = "") -> str:
        """Draw the whole puzzle round marks that are already drawn.

        `under` and `over` are extra shapes to go below and above the marks. The clues stay on top.
        """
        size = f'width="{self.width}" height="{self.height}"'
        paper = f'<rect class="paper" {size} fill="#ffffff"/>'
        middle = marks + self._lines() if self.lines_over_marks else self._lines() + marks
        frame = f'<rect class="frame" {size} fill="none" stroke="{INK}" stroke-width="4"/>'
        return paper + self.background() + under + middle + over + frame + self._clues()

    def view_box(self) -> str:
        return f"{-MARGIN} {-MARGIN} {self.width + 2 * MARGIN} {self.height + 2 * MARGIN}"

    def _lines(self) -> str:
        vertical = [f"M{x} 0V{self.height}" for x in range(CELL, self.width, CELL)]
        horizontal = [f"M0 {y}H{self.width}" for y in range(CELL, self.height, CELL)]
        return path("lines", "".join(vertical + horizontal), 'fill="none" stroke="#8f8a82" stroke-width="1"')

    def _clues(self) -> str:
        texts = []
        for cell in self.puzzle.clue_cells:
            text = clue_text(self.puzzle.clues[cell])
            size = FONT_SIZES[len(text) - 1]
            x, y = self.corner(cell)
            # Converters ignore dominant-baseline, so the digits are centred by their usual height.
            baseline = y + HALF + size * 36 // 100
            texts.append(f'<text x="{x + HALF}" y="{baseline}" font-size="{size}">{text}</text>')
        style = f'fill="{INK}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle"'
        return f'<g class="clues" {style}>{"".join(texts)}</g>'


def path(name: str, data: str, style: str = "") -> str:
    """Make a path element of the class `name`, or "" if there is nothing to draw."""
    return f'<path class="{name}" d="{data}" {style}/>' if data else ""
