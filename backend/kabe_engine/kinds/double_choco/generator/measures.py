"""The measures of a solved Double Choco's look that a style can limit."""

from collections.abc import Callable, Sequence
from functools import cache

from kabe_engine.core.squares import squares_within
from kabe_engine.generator.clue_plan import rim_of
from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid

LONG_RUN = 6


def half_size(room: int) -> int:
    return room.bit_count() // 2


class Look:
    """Some rooms with their colours and clues, and what several measures need."""

    def __init__(self, grid: EdgeGrid, rooms: Sequence[int], gray: int, clued: int) -> None:
        self.grid = grid
        self.rooms = rooms
        self.gray = gray
        self.clued = clued
        self.sizes = list(map(half_size, rooms))
        self.boundary = grid.around(gray)


def rooms(look: Look) -> int:
    return len(look.rooms)


def ones(look: Look) -> int:
    return look.sizes.count(1)


def largest(look: Look) -> int:
    return max(look.sizes)


@cache
def share_of_other_sizes(sizes: frozenset[int]) -> Callable[[Look], float]:
    """Return the measure of the share of the rooms whose halves have none of these sizes."""
    return lambda look: sum([size not in sizes for size in look.sizes]) / len(look.sizes)


def clues(look: Look) -> int:
    return look.clued.bit_count()


def repeated_clues(look: Look) -> int:
    """Count the clues beyond the first of each room."""
    return clues(look) - len([room for room in look.rooms if room & look.clued])


def _knights_moves(grid: EdgeGrid, cells: int) -> list[int]:
    """Move the cells in each of the four ways in which a chess knight moves down the board."""
    near = (cells << 1 & grid.all, cells >> 1 & grid.all)
    far = (near[0] << 1 & grid.all, near[1] >> 1 & grid.all)
    return [*(each << 2 * grid.stride for each in near), *(each << grid.stride for each in far)]


def scatter(look: Look) -> int:
    """Count the pairs of clues that are a knight's move apart. Setters put near clues in line instead."""
    return sum([(look.clued & moved).bit_count() for moved in _knights_moves(look.grid, look.clued)])


def contact(look: Look) -> float:
    """Give the mean number of edges at which the two halves of a room touch."""
    return (sum(map(look.grid.inside, look.rooms)) & look.boundary).bit_count() / len(look.rooms)


def loops(look: Look) -> int:
    """Count the 2x2 squares that lie within one room, which the first tier can seldom join up."""
    return sum([squares_within(look.grid, room).bit_count() for room in look.rooms])


def walls_between_equals(look: Look) -> int:
    """Count the walls between two rooms of one size, other than 1s. No clash of numbers shows those."""
    by_size: dict[int, int] = {}
    for room, size in zip(look.rooms, look.sizes, strict=True):
        by_size[size] = by_size.get(size, 0) | room
    inside = sum([look.grid.inside(cells) for size, cells in by_size.items() if size > 1])
    return (inside & ~sum(map(look.grid.inside, look.rooms))).bit_count()


def boundary(look: Look) -> int:
    """Count the edges between white and gray. With few, the halves are well hidden."""
    return look.boundary.bit_count()


def bends(look: Look) -> int:
    """Count the corners of the gray's outline. With many, it looks like noise."""
    grid = look.grid
    pairs = look.gray ^ look.gray >> 1
    return ((pairs ^ pairs >> grid.stride) & squares_within(grid, grid.all)).bit_count()


def crossings(look: Look) -> int:
    """Count the 2x2 squares that are chequered."""
    grid = look.grid
    across, down = look.boundary & grid.all, look.boundary >> grid.shift
    return (across & across >> grid.stride & down).bit_count()


def long_runs(look: Look) -> int:
    """Count the places where LONG_RUN cells of one colour lie in a line."""
    count = 0
    for colour in (look.gray, look.grid.all ^ look.gray):
        for step in (1, look.grid.stride):
            starts = colour
            for _ in range(LONG_RUN - 1):
                starts &= starts >> step
            count += starts.bit_count()
    return count


def rim_imbalance(look: Look) -> int:
    """Say how many more cells of the rim have one colour than the other."""
    rim = rim_of(look.grid, look.grid.all)
    return abs(2 * (rim & look.gray).bit_count() - rim.bit_count())
