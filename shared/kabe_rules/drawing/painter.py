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

    from kabe_rules.drawing.crop import Crop
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle

CELL = 40
"""The side of a cell, in SVG units."""
HALF = CELL // 2
MARGIN = 4
INK = "#1f1d1a"
PENCIL = "#6b665e"
FONT = 'font-family="Helvetica, Arial, sans-serif" text-anchor="middle"'
RUN_ON = 7
"""How far the grid lines run on where a board is cropped, to show that it does not end there."""
FONT_SIZES = (25, 22, 16, 13, 11, 9)
"""The font size of a clue with one digit, with two digits, and so on."""


class Painter:
    """A painter draws one puzzle: its paper, grid lines, frame and clues, and any board's marks.

    With a crop it leaves out whatever lies beyond, because converters do not all clip.
    """

    filled_style = ""
    """The SVG attributes of the path that holds the filled marks."""
    cleared_style = ""
    """The SVG attributes of the path that holds the cleared marks."""
    lines_over_marks = False
    """Whether the grid lines are drawn on top of the marks, so that they show between black cells."""
    fills_with_lines = False
    """Whether a filled mark is a line to stroke, rather than a shape to fill."""

    def __init__(self, puzzle: Puzzle, crop: Crop | None = None) -> None:
        self.puzzle = puzzle
        self.crop = crop
        self.width = puzzle.width * CELL
        self.height = puzzle.height * CELL
        sides = (
            (crop.left, crop.top, crop.right, crop.bottom) if crop else (0, 0, puzzle.width, puzzle.height)
        )
        self.bounds = [side * CELL for side in sides]
        """The left, top, right and bottom of what is drawn."""

    def filled(self, slot: int) -> str:
        """Return the SVG path data that draws a filled slot."""
        raise NotImplementedError

    def cleared(self, slot: int) -> str:
        """Return the SVG path data that draws a cleared slot, or "" if nothing is drawn there."""
        raise NotImplementedError

    def ghost_filled(self, slot: int) -> str:
        """Like `filled`, for a mark that an annotation shows and the board does not have."""
        return self.filled(slot)

    def ghost_cleared(self, slot: int) -> str:
        """Like `cleared`, for a mark that an annotation shows and the board does not have."""
        return self.cleared(slot)

    def background(self) -> str:
        """Draw what the puzzle itself prints under the marks, such as gray cells."""
        return ""

    def corner(self, cell: int) -> tuple[int, int]:
        """Return the top left point of a cell."""
        width = self.puzzle.width
        return cell % width * CELL, cell // width * CELL

    def shown(self, cells: Iterable[int]) -> Iterable[int]:
        """Keep the cells that lie within the crop."""
        crop, width = self.crop, self.puzzle.width
        return [cell for cell in cells if crop.holds(cell // width, cell % width)] if crop else cells

    def shows_slot(self, slot: int) -> bool:
        return not self.crop or bool(self.shown(self.puzzle.slot_cells(slot)))

    def cover(self, cells: Iterable[int]) -> str:
        """Return the SVG path data that covers the given cells."""
        width, cells = self.puzzle.width, self.shown(cells)
        return "".join([f"M{c % width * CELL} {c // width * CELL}h{CELL}v{CELL}h-{CELL}z" for c in cells])

    def marks(self, board: Board) -> str:
        """Draw all of a board's marks."""
        marks = list(enumerate(board.marks))
        if self.crop:
            marks = [(slot, mark) for slot, mark in marks if mark and self.shows_slot(slot)]
        cleared = "".join([self.cleared(slot) for slot, mark in marks if mark == CLEARED])
        filled = "".join([self.filled(slot) for slot, mark in marks if mark == FILLED])
        return path("cleared", cleared, self.cleared_style) + path("filled", filled, self.filled_style)

    def picture(self, marks: str, under: str = "", over: str = "") -> str:
        """Draw the whole puzzle round marks that are already drawn.

        `under` and `over` are extra shapes to go below and above the marks. The clues stay on top.
        """
        left, top, right, bottom = self.bounds
        place = f'x="{left}" y="{top}" ' if self.crop else ""
        size = f'{place}width="{right - left}" height="{bottom - top}"'
        paper = f'<rect class="paper" {size} fill="#ffffff"/>'
        middle = marks + self._lines() if self.lines_over_marks else self._lines() + marks
        style = f'fill="none" stroke="{INK}" stroke-width="4"'
        if self.crop:
            frame = path("frame", self._real_sides(), f'{style} stroke-linecap="square"')
        else:
            frame = f'<rect class="frame" {size} {style}/>'
        return paper + self.background() + under + middle + over + frame + self._clues()

    def view_box(self) -> str:
        return f"{-MARGIN} {-MARGIN} {self.width + 2 * MARGIN} {self.height + 2 * MARGIN}"

    def _lines(self) -> str:
        left, top, right, bottom = self.bounds
        columns = range(max(left, CELL), min(right + 1, self.width), CELL)
        rows = range(max(top, CELL), min(bottom + 1, self.height), CELL)
        vertical = [f"M{x} {max(top - RUN_ON, 0)}V{min(bottom + RUN_ON, self.height)}" for x in columns]
        horizontal = [f"M{max(left - RUN_ON, 0)} {y}H{min(right + RUN_ON, self.width)}" for y in rows]
        return path("lines", "".join(vertical + horizontal), 'fill="none" stroke="#8f8a82" stroke-width="1"')

    def _real_sides(self) -> str:
        """Return the path data of the board's own border, as far as it lies in the crop."""
        left, top, right, bottom = self.bounds
        vertical = [f"M{x} {top}V{bottom}" for x in (left, right) if x in (0, self.width)]
        return "".join(vertical + [f"M{left} {y}H{right}" for y in (top, bottom) if y in (0, self.height)])

    def _clues(self) -> str:
        texts = []
        for cell in self.shown(self.puzzle.clue_cells):
            text = clue_text(self.puzzle.clues[cell])
            size = FONT_SIZES[len(text) - 1]
            x, y = self.corner(cell)
            # Converters ignore dominant-baseline, so the digits are centred by their usual height.
            baseline = y + HALF + size * 36 // 100
            texts.append(f'<text x="{x + HALF}" y="{baseline}" font-size="{size}">{text}</text>')
        return f'<g class="clues" fill="{INK}" {FONT}>{"".join(texts)}</g>'


def path(name: str, data: str, style: str = "") -> str:
    """Make a path element of the class `name`, or "" if there is nothing to draw."""
    return f'<path class="{name}" d="{data}" {style}/>' if data else ""
