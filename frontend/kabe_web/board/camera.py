"""Which part of a board is in view, and how large. Lengths are CSS pixels unless they say cells."""

from __future__ import annotations

LARGEST_CELL = 96
PADDING = 6
AMPLE_CELL = 40
RULER_ROOM = 12
"""Once cells are ample, the margin grows by up to this much, for the numbers of the rows and columns."""
SMALLEST_SNAPPED = 8
"""Below this many device pixels a cell, rounding down would waste too much of the view."""


class Camera:
    """The zoom and the position of a board within its view."""

    def __init__(self) -> None:
        self.columns = self.rows = 1
        self.width = self.height = 100.0
        self.density = 1.0
        """Device pixels in a CSS pixel."""
        self.zoom = 1.0
        self.cell = self.left = self.top = 1.0
        """The side of a cell, and the place of the board's top left corner in the view."""
        self._centre = (0.5, 0.5)

    def frame(self, columns: int, rows: int) -> None:
        """Show the whole of a board of this size."""
        self.columns, self.rows, self.zoom = columns, rows, 1.0
        self._settle()

    def resize(self, width: float, height: float, density: float) -> None:
        self.width, self.height, self.density = width, height, density
        self._settle()

    @property
    def deepest_zoom(self) -> float:
        return max(1.0, LARGEST_CELL / self._fitted_cell())

    def to_board(self, x: float, y: float) -> tuple[float, float]:
        """Convert a point of the view to cells from the board's top left corner."""
        return (x - self.left) / self.cell, (y - self.top) / self.cell

    def pan(self, across: float, down: float) -> None:
        self._centre = (self._centre[0] - across / self.cell, self._centre[1] - down / self.cell)
        self._settle()

    def zoom_at(self, factor: float, x: float, y: float) -> None:
        """Zoom, keeping what is at this point of the view in its place."""
        across, down = x - self.width / 2, y - self.height / 2
        held = (self._centre[0] + across / self.cell, self._centre[1] + down / self.cell)
        self.zoom *= factor
        self._settle()
        self._centre = (held[0] - across / self.cell, held[1] - down / self.cell)
        self._settle()

    def reveal(self, column: float, row: float) -> None:
        """Pan just enough to have this place of the board, and a cell around it, in view."""
        x, y = self.left + column * self.cell, self.top + row * self.cell
        across = max(self.cell, min(x, self.width - self.cell)) - x
        self.pan(across, max(self.cell, min(y, self.height - self.cell)) - y)

    def reveal_area(self, left: float, top: float, right: float, bottom: float) -> None:
        """Zoom out and pan just enough to have all between these two places in view."""
        largest = min(self.width / (right - left + 2), self.height / (bottom - top + 2))
        self.zoom = min(self.zoom, largest / self._fitted_cell())
        self._settle()
        self.reveal(right, bottom)
        self.reveal(left, top)

    def _fitted_cell(self) -> float:
        room = min((self.width - 2 * PADDING) / self.columns, (self.height - 2 * PADDING) / self.rows)
        with_rulers = room - 2 * RULER_ROOM / min(self.columns, self.rows)
        return max(0.5, min(room, max(with_rulers, AMPLE_CELL), LARGEST_CELL))

    def _settle(self) -> None:
        """Work out the size of a cell and the board's position from the zoom and the centre."""
        self.zoom = max(1.0, min(self.zoom, self.deepest_zoom))
        self.cell = self._fitted_cell() * self.zoom
        # Whole device pixels make every cell the same size and every line the same weight.
        if self.cell * self.density >= SMALLEST_SNAPPED:
            self.cell = self._snapped(self.cell)
        column = self._kept_in_view(self._centre[0], self.columns, self.width)
        row = self._kept_in_view(self._centre[1], self.rows, self.height)
        self._centre = (column, row)
        # A quarter of a pixel keeps the sides of a line off the points where rounding could go either way.
        nudge = 0.25 / self.density
        self.left = self._snapped(self.width / 2 - column * self.cell) + nudge
        self.top = self._snapped(self.height / 2 - row * self.cell) + nudge

    def _kept_in_view(self, centre: float, cells: int, extent: float) -> float:
        half = (extent / 2 - PADDING) / self.cell
        return cells / 2 if 2 * half >= cells else max(half, min(centre, cells - half))

    def _snapped(self, length: float) -> float:
        return (length * self.density + 1e-6) // 1 / self.density
