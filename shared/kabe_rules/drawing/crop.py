"""Choosing the part of a board that a picture shows."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.model.grid import Grid

SHORTEST_SIDE = 5


class Crop:
    """A rectangle of cells. As in a slice, `bottom` and `right` are the first row and column beyond it."""

    def __init__(self, top: int, left: int, bottom: int, right: int) -> None:
        self.top = top
        self.left = left
        self.bottom = bottom
        self.right = right

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row < self.bottom and self.left <= column < self.right


def crop_around(grid: Grid, cells: Sequence[int]) -> Crop:
    """Take in the cells and their neighbours, since what stops an island or a room lies beside it."""
    if not cells:
        return Crop(0, 0, grid.height, grid.width)
    top, bottom = _span([cell // grid.width for cell in cells], grid.height)
    left, right = _span([cell % grid.width for cell in cells], grid.width)
    return Crop(top, left, bottom, right)


def _span(lines: list[int], count: int) -> tuple[int, int]:
    start, end = max(0, min(lines) - 1), min(count, max(lines) + 2)
    missing = max(0, SHORTEST_SIDE - (end - start))
    start = max(0, min(start - missing // 2, count - SHORTEST_SIDE)) if missing else start
    end = max(end, start + SHORTEST_SIDE)
    # Leaving out a single line would save little, and would hide the board's border.
    return 0 if start == 1 else start, count if end >= count - 1 else end
