"""A window on the board in all eight orientations, side by side in one integer.

Turning the board instead of a shape makes every way to place the shape a plain shift. A set of placements is
then a bit set, and one AND asks a question of all of them.
"""

from collections.abc import Collection
from functools import lru_cache

MAX_SIDE = 32
"""A window's tables grow with the fourth power of its side."""


class Window:
    """A window is a part of the board with equal sides.

    Its cells are numbered as on the board, less the number of the window's top left cell.
    """

    def __init__(self, side: int, board_width: int) -> None:
        stride = side + 1  # a spare column and row, so that a connected shape cannot wrap
        plane = stride * stride
        self.offset: dict[int, int] = {}
        """A placement `p` takes a cell to bit `p + offset[cell]`."""
        self.copies: dict[int, int] = {}
        """The eight bits that stand for a cell."""
        self.cell_at = [0] * (9 * plane)
        """The cell that a bit stands for. The first plane is empty, so that no placement is negative."""
        for row in range(side):
            for column in range(min(side, board_width)):
                cell = row * board_width + column
                mirrored = [(r, c) for r in (row, side - 1 - row) for c in (column, side - 1 - column)]
                spots = mirrored + [(c, r) for r, c in mirrored]
                bits = [index * plane + r * stride + c for index, (r, c) in enumerate(spots, 1)]
                self.offset[cell] = row * stride + column
                self.copies[cell] = sum([1 << bit for bit in bits])
                for bit in bits:
                    self.cell_at[bit] = cell


_shared_window = lru_cache(maxsize=48)(Window)


def window_around(cells: Collection[int], board_width: int) -> tuple[Window, int] | None:
    """Return a window that holds the cells, and its top left cell, or None if they lie too far apart."""
    columns = [cell % board_width for cell in cells]
    top, left = min(cells) // board_width, min(columns)
    side = max(max(cells) // board_width - top, max(columns) - left) + 1
    if side > MAX_SIDE:
        return None
    return _shared_window(side + side % 2, board_width), top * board_width + left
