"""Random halves and their twins, chosen so that they leave few awkward gaps among the empty cells."""

from collections.abc import Iterator
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid
from kabe_engine.kinds.double_choco.techniques.twins import placements

ENCLOSED_CELL_BIAS = 2
"""A half is this many times likelier to take a cell for each side of it that faces no empty cell."""
COMPACT_REST_BIAS = 2
"""A twin's place is this many times likelier for each edge that it leaves between two empty cells."""


def random_half(grid: EdgeGrid, empty: int, anchor: int, size: int, random: Random) -> int:
    """Grow a random shape from `anchor`. The empty cells must be connected, and there must be enough."""
    half = anchor
    for _ in range(size - 1):
        left = empty ^ half
        cells = list(single_bits(grid.grow(half) & left))
        weights = [ENCLOSED_CELL_BIAS ** (4 - (grid.border(cell) & left).bit_count()) for cell in cells]
        half |= random.choices(cells, weights)[0]
    return half


def random_twins(grid: EdgeGrid, empty: int, half: int, random: Random) -> Iterator[int]:
    """Yield each twin that touches the half, in random order.

    Twins that leave the empty cells compact tend to come first, because narrow gaps take only the smallest
    rooms.
    """
    left = empty ^ half
    twins = list(placements(grid, half, left, grid.grow(half)))
    kept = [grid.inside(left ^ twin).bit_count() for twin in twins]
    least = min(kept, default=0)
    weights = [COMPACT_REST_BIAS ** (count - least) for count in kept]
    while twins:
        (index,) = random.choices(range(len(twins)), weights)
        del weights[index]
        yield twins.pop(index)


def narrow_cells(grid: EdgeGrid, empty: int) -> int:
    """Return the empty cells that lie in no empty square. Few rooms fit there."""
    return empty & ~square_cells(grid, squares_within(grid, empty))
