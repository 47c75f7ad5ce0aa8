"""The measures of a solved Nurikabe's look that a style can limit. They run at every edit, so are cheap."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from kabe_engine.core.bits import BitGrid, bit_indices
from kabe_engine.core.squares import squares_within
from kabe_engine.generator.clue_plan import corners_of, rim_of
from kabe_engine.kinds.nurikabe.techniques.geometry import touching


class Look:
    """Some islands, by the cells of their clues, with what several measures need."""

    def __init__(self, grid: BitGrid, islands: Mapping[int, int], land: int) -> None:
        self.grid = grid
        self.islands = islands.values()
        self.land = land
        self.clues = sum(islands)
        self.sizes = list(map(int.bit_count, self.islands))
        self.rim = rim_of(grid, grid.all)


def clues(look: Look) -> int:
    return len(look.sizes)


@cache
def islands_of(size: int) -> Callable[[Look], int]:
    """Return the measure that counts the islands of one size."""
    return lambda look: look.sizes.count(size)


def largest(look: Look) -> int:
    return max(look.sizes, default=0)


def land(look: Look) -> int:
    return look.land.bit_count()


def squares(look: Look) -> int:
    """Count the 2x2 squares of land."""
    return squares_within(look.grid, look.land).bit_count()


def forks(look: Look) -> int:
    """Count the cells of land at which an island branches."""
    cells, stride = look.land, look.grid.stride
    left, right, up, down = cells << 1, cells >> 1, cells << stride, cells >> stride
    return (cells & (left & right & (up | down) | up & down & (left | right))).bit_count()


def rim_clues(look: Look) -> int:
    return (look.clues & look.rim).bit_count()


def rim_islands(look: Look) -> int:
    rim = look.rim
    return len([island for island in look.islands if island & rim])


def land_corners(look: Look) -> int:
    return (look.land & corners_of(look.grid)).bit_count()


def inner_clues(look: Look) -> int:
    """Count the clues that are not at an end of their island."""
    return (look.clues & touching(look.grid, look.land)[1]).bit_count()


def diagonal_clues(look: Look) -> int:
    """Count the clues that touch another by a corner."""
    beside, stride = (look.clues << 1 | look.clues >> 1) & look.grid.all, look.grid.stride
    return (look.clues & (beside << stride | beside >> stride)).bit_count()


def spaced_pairs(look: Look) -> int:
    """Count the pairs of clues that have one cell between them."""
    cells, grid = look.clues, look.grid
    return (cells & (cells >> 1 & grid.all) >> 1).bit_count() + (cells & cells >> 2 * grid.stride).bit_count()


def lines_used(look: Look) -> int:
    """Count the rows and the columns that have a clue."""
    cells, stride, rows, columns = look.clues, look.grid.stride, 0, 0
    while cells:
        row = cells & (1 << stride) - 1
        cells, rows, columns = cells >> stride, rows + bool(row), columns | row
    return rows + columns.bit_count()


def winding(look: Look) -> float:
    """Give the mean percentage of an island's bounding box that it leaves empty, if it can bend at all."""
    stride = look.grid.stride
    shares = [_empty_share(island, stride) for island in look.islands if island.bit_count() > 2]
    return 100 * sum(shares) / max(1, len(shares))


@lru_cache(maxsize=1024)
def _empty_share(island: int, stride: int) -> float:
    cells = bit_indices(island)
    rows, columns = cells[-1] // stride - cells[0] // stride + 1, len({cell % stride for cell in cells})
    return 1 - len(cells) / (rows * columns)
