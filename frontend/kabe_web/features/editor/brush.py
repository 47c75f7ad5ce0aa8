"""What a press and a drag do to a draft."""

from __future__ import annotations

from kabe_web.board.controls import RIGHT, Stroke, cell_at, points_between
from kabe_web.features.editor.draft import CLUES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle


class Brush(Stroke):
    """A stroke that flips its first cell's flag and copies it to the rest. On clues it only selects."""

    def __init__(self, puzzle: Puzzle, layer: int, cell: int, x: float, y: float) -> None:
        super().__init__()
        self.layer = layer
        self.cell = cell
        self._puzzle = puzzle
        self._value = 0 if puzzle.layers()[layer][cell] else 1
        self._last = (x, y)
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        for across, down in points_between(self._last, (x, y)):
            cell = cell_at(self._puzzle, across, down)
            if cell is not None:
                self.cell = cell
                if self.layer != CLUES:
                    self.marks[cell] = self._value
        self._last = (x, y)


def brush_at(puzzle: Puzzle, x: float, y: float, button: int, layer: int) -> Brush | None:
    """Start a stroke, or return None off the board. The right button paints even with the Number pen."""
    cell = cell_at(puzzle, x, y)
    if cell is None:
        return None
    return Brush(puzzle, 1 if button == RIGHT and puzzle.flags and layer == CLUES else layer, cell, x, y)
