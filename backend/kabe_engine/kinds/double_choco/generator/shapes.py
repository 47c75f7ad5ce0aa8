"""Random pairs of like halves that fit snugly into a hole."""

from collections.abc import Iterator
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid
from kabe_engine.kinds.double_choco.techniques.twins import placements

SHAPE_SNUGNESS = 2
"""A half is this many times likelier to take a cell for each side of it that is not open."""
TWIN_SNUGNESS = 2
"""A twin's place is this many times likelier for each edge that it leaves inside the hole."""


def random_half(grid: EdgeGrid, hole: int, anchor: int, size: int, random: Random) -> int:
    """A shape that holds `anchor`. The hole must be in one piece, and large enough."""
    half = anchor
    for _ in range(size - 1):
        left = hole ^ half
        cells = list(single_bits(grid.grow(half) & left))
        weights = [SHAPE_SNUGNESS ** (4 - (grid.border(cell) & left).bit_count()) for cell in cells]
        half |= random.choices(cells, weights)[0]
    return half


def random_twins(grid: EdgeGrid, hole: int, half: int, random: Random) -> Iterator[int]:
    """Each twin that touches the half. Snug ones tend to come first, as nooks take only dominoes."""
    left = hole ^ half
    twins = list(placements(grid, half, left, grid.grow(half)))
    kept = [grid.inside(left ^ twin).bit_count() for twin in twins]
    least = min(kept, default=0)
    weights = [TWIN_SNUGNESS ** (count - least) for count in kept]
    while twins:
        (index,) = random.choices(range(len(twins)), weights)
        del weights[index]
        yield twins.pop(index)


def narrow_cells(grid: EdgeGrid, hole: int) -> int:
    """The cells of the hole that lie in no square of four: few rooms fit there."""
    pairs = hole & hole >> 1
    corners = pairs & pairs >> grid.stride
    tops = corners | corners << 1
    return hole & ~(tops | tops << grid.stride)
