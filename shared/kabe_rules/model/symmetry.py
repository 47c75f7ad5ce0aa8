"""The eight ways to turn and mirror a rectangle. Each is a sum of some of MIRROR, FLIP and TRANSPOSE."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.grid import Grid

MIRROR = 1
"""Swap left and right."""
FLIP = 2
"""Swap top and bottom."""
TRANSPOSE = 4
"""Swap rows and columns, after the other two."""
TURN = MIRROR + FLIP
"""Turn by 180 degrees."""
QUARTER_TURN = FLIP + TRANSPOSE
"""Turn clockwise by 90 degrees."""
SYMMETRIES = range(8)
SYMMETRIES_BY_NAME: dict[str, tuple[int, ...]] = {
    "none": (),
    "turn": (TURN,),
    "mirror": (MIRROR,),
    "both": (MIRROR, FLIP, TURN),
}
"""For each symmetry that a setter can ask for, these are the ones that must put clues onto clues."""


def source_cells(grid: Grid, symmetry: int) -> list[int]:
    """For each cell of the turned or mirrored grid, give the cell of `grid` that lands on it."""
    rows = list(range(grid.height))[:: -1 if symmetry & FLIP else 1]
    columns = list(range(grid.width))[:: -1 if symmetry & MIRROR else 1]
    if symmetry & TRANSPOSE:
        return [row * grid.width + column for column in columns for row in rows]
    return [row * grid.width + column for row in rows for column in columns]


def are_congruent(grid: Grid, first: list[int], second: list[int]) -> bool:
    """Tell whether two sets of cells have the same shape, if either may be turned and mirrored."""
    if len(first) != len(second):
        return False
    target = _shape(grid, second, 0)
    return any(_shape(grid, first, symmetry) == target for symmetry in SYMMETRIES)


def _shape(grid: Grid, cells: list[int], symmetry: int) -> list[int]:
    """Describe the cells' shape under a symmetry, in a way that does not depend on where they lie.

    The result is each cell's offset from the first, in rows so long that no offset wraps round.
    """
    stride = 2 * (grid.width + grid.height)
    down, across = (1, stride) if symmetry & TRANSPOSE else (stride, 1)
    down = -down if symmetry & FLIP else down
    across = -across if symmetry & MIRROR else across
    width = grid.width
    places = sorted([cell // width * down + cell % width * across for cell in cells])
    return [place - places[0] for place in places]
