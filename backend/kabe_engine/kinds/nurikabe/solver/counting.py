"""Counts over the whole board, for SAT.

With no `?`, the clues fix how much land and sea there is. Clause learning is poor at seeing what follows
from that, so it is spelt out where it matters: when there is barely enough land, or barely enough sea.
"""

from itertools import pairwise

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.sat import Sat
from kabe_engine.kinds.nurikabe.solver.island import Island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition


def add_counts(sat: Sat, position: SolverPosition, clue_count: int) -> Island | None:
    """Add the counts that are likely to pay.

    Returns an island whose size need not be stated, because the sizes of the sea and the other islands imply
    it.
    """
    grid, sea_size = position.grid, position.sea_size
    if sea_size is None:
        return None
    if min(grid.width, grid.height) > 1:
        _limit_waste(sat, position, grid.width * grid.height - sea_size, clue_count)
    if sea_size <= position.tuning.thin_sea * (grid.width + grid.height):
        _limit_extent(sat, position, sea_size)

    def missing(island: Island) -> int:
        return island.size - island.owned.bit_count()

    largest = max(position.islands, key=missing)
    sea_missing = sea_size - position.sea.bit_count()
    if sea_missing < 1.5 * missing(largest):
        sat.exactly([-cell for cell in bit_indices(position.undecided)], sea_missing)
    return largest if sea_missing < missing(largest) else None


# Land must touch every inner point, or there is a pool round it. An island of n cells touches at most
# 2n + 2 points, so only so many can be wasted. One is wasted for each point on the board's outline that
# land touches, and for each of these squares:
#
#     . .      . #      # .
#     . .      # .      . #
def _limit_waste(sat: Sat, position: SolverPosition, land_size: int, clue_count: int) -> None:
    """Limit the ways in which scarce land may be wasted. A *point* is a place where grid lines meet."""
    grid, land, sea = position.grid, position.land, position.sea
    stride, undecided = grid.stride, position.undecided
    allowed = 2 * land_size + 2 * clue_count - (grid.width - 1) * (grid.height - 1)

    def wasteful(land: int, sea: int) -> int:
        down = land & land >> stride + 1
        up = land >> 1 & land >> stride
        return grid.squares & (down & up | down & sea >> 1 & sea >> stride | up & sea & sea >> stride + 1)

    sure = wasteful(land, sea)
    squares = bit_indices(wasteful(land | undecided, sea | undecided) ^ sure)
    points = [cells for cells in grid.outline_points() if not all(sea >> cell & 1 for cell in cells)]
    open_points = [cells for cells in points if not any(land >> cell & 1 for cell in cells)]
    allowed -= sure.bit_count() + len(points) - len(open_points)
    if allowed > position.tuning.waste_share * (len(squares) + len(open_points)):
        return

    wastes = []
    for cells in open_points:
        wastes.append(waste := sat.variable())
        for cell in cells:
            sat.add([-cell, waste])
        sat.add([-waste, *cells])
    for a in squares:
        b, c, d = a + 1, a + stride, a + stride + 1
        wastes.append(waste := sat.variable())
        for clause in ([-a, -b, -c, -d], [-a, b, c, -d], [a, -b, -c, d]):
            sat.add([*clause, waste])
        for clause in ([-a, d], [a, -d], [-b, c], [b, -c]):
            sat.add([*clause, -waste])
    sat.at_most(wastes, allowed)


# Each cell of sea either starts a run in its row (s) or continues one from the column before (c). So the
# sea pays a cell for each row that it is in, and one for each column that it crosses into. The same holds
# with rows and columns swapped.
#
#     # # . .      s c . .
#     . # # #      . s c c
def _limit_extent(sat: Sat, position: SolverPosition, sea_size: int) -> None:
    """Limit how many rows and columns a small sea can span."""
    not_land = set(bit_indices(position.grid.all ^ position.land))
    starts, crossings = [], []
    for lines in (position.grid.rows(), position.grid.columns()):
        runs = [
            _tally(sat, [[-cell, *line[i - 1 : i]] for i, cell in enumerate(line) if cell in not_land])
            for line in lines
        ]
        pairs = [
            _tally(sat, [[-a, -b] for a, b in zip(*two, strict=True) if a in not_land and b in not_land])
            for two in pairwise(lines)
        ]
        for line, tally in zip(lines, runs, strict=True):
            for cell in line:
                sat.add([cell, tally[0]])
        _forbid_gaps(sat, [tally[0] for tally in runs], [tally[0] for tally in pairs])
        starts.append(runs)
        crossings.append(pairs)
    for runs, pairs in zip(starts, reversed(crossings), strict=True):
        sat.at_most([literal for tally in runs + pairs for literal in tally], sea_size)


def _tally(sat: Sat, events: list[list[int]]) -> list[int]:
    """Return literals of which as many are true as there are true events. An event is a conjunction.

    The first literal says that some event is true. So "at least one of these" counts towards a limit before
    it is known which.
    """
    extras = []
    seen = sat.variable()
    sat.add([-seen])
    for event in events:
        earlier, seen, extra = seen, sat.variable(), sat.variable()
        extras.append(extra)
        unless = [-literal for literal in event]
        for clause in ([*unless, seen], [-earlier, seen], [*unless, -earlier, extra], [-extra, earlier]):
            sat.add(clause)
        for literal in event:
            sat.add([-seen, earlier, literal])
            sat.add([-extra, literal])
    return [seen, *extras]


def _forbid_gaps(sat: Sat, has_sea: list[int], crossed: list[int]) -> None:
    """Add clauses that the sea crosses between two lines if it is somewhere on each side of them."""
    before, after = [sat.variable() for _ in has_sea], [sat.variable() for _ in has_sea]
    for line, literal in enumerate(has_sea):
        sat.add([-literal, before[line]])
        sat.add([-literal, after[line]])
    for line, crossing in enumerate(crossed):
        sat.add([-crossing, has_sea[line]])
        sat.add([-crossing, has_sea[line + 1]])
        sat.add([-before[line], before[line + 1]])
        sat.add([-after[line + 1], after[line]])
        sat.add([-before[line], -after[line + 1], crossing])
