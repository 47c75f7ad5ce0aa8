"""How Penpa+ numbers the points of a square grid, and how it draws marks on them."""

from __future__ import annotations

RING = 2
"""This many hidden cells lie beyond each side of the drawing."""
DARK_GRAY, LIGHT_GRAY = 1, 3
SHADES = (DARK_GRAY, LIGHT_GRAY, 4, 8)
"""These colours of a surface shade a cell. Solvers use the others, mostly green, for white cells."""
DOT = [8, "ox_B", 2]
WALL, JOIN, CROSS = 3, 40, 98
"""These are styles of a line. A cross stands on the middle of an edge that has no wall."""


class Points:
    """The cells come first, row by row. Their bottom right corners, bottom sides and right sides follow."""

    def __init__(self, columns: int, rows: int) -> None:
        self.stride = columns + 2 * RING
        self.count = self.stride * (rows + 2 * RING)

    def cell(self, row: int, column: int) -> int:
        return (row + RING) * self.stride + column + RING

    def corner(self, cell: int) -> int:
        return self.count + cell

    def wall(self, first: int, second: int) -> str:
        """Return the key of the edge between two neighbouring cells, which is its two corners."""
        end = self.corner(min(first, second))
        return f"{end - (self.stride if abs(first - second) == 1 else 1)},{end}"

    def middle(self, first: int, second: int) -> str:
        """Return the key of the middle of that edge."""
        return str(min(first, second) + self.count * (3 if abs(first - second) == 1 else 2))

    def join(self, first: int, second: int) -> str:
        """Return the key of the line from one cell to the other."""
        return f"{min(first, second)},{max(first, second)}"
