"""Squares of 2x2 cells in a bit set. A set of squares holds the top left cell of each."""

from kabe_engine.core.bits import BitGrid


def squares_within(grid: BitGrid, cells: int) -> int:
    """Return the squares that lie wholly in `cells`."""
    pairs = cells & cells >> 1
    return pairs & pairs >> grid.stride


def squares_meeting(grid: BitGrid, cells: int) -> int:
    """Return the squares that hold at least one of `cells`. Some of them may stick out of the board."""
    pairs = cells | cells >> 1
    return pairs | pairs >> grid.stride


def square_cells(grid: BitGrid, squares: int) -> int:
    """Return all four cells of each of the squares."""
    pairs = squares | squares << 1
    return pairs | pairs << grid.stride
