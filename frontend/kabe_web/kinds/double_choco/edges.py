"""Finding the edge at a place on the board.

A *spot* counts half cells from the top left: both numbers are even at a corner, both odd in the
middle of a cell, and one of each on an edge.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.grid import Grid


def edge_at(grid: Grid, across: int, down: int) -> int | None:
    """Return the edge between two cells that lies at a spot, or None if there is none."""
    if not (0 < across < 2 * grid.width and 0 < down < 2 * grid.height and (across + down) % 2):
        return None
    cell = down // 2 * grid.width + across // 2
    return grid.edge_between(cell, cell - (grid.width if across % 2 else 1))


def nearest(value: float) -> int:
    """Return the nearest whole number. Unlike `round`, this always takes a half upwards."""
    return int((value + 0.5) // 1)


def off_line(value: float) -> float:
    """Return the distance to the nearest grid line."""
    return abs(value - nearest(value))


def nearest_edge_spot(x: float, y: float) -> tuple[int, int]:
    if off_line(x) < off_line(y):
        return 2 * nearest(x), 2 * int(y // 1) + 1
    return 2 * int(x // 1) + 1, 2 * nearest(y)
