"""Counts over the whole board, for SAT.

With no `?`, the clues fix how much land and sea there is. Clause learning is poor at seeing what follows
from that, so it is spelt out where it bites: when there is barely enough land, or barely enough sea.
"""

from collections.abc import Sequence
from itertools import pairwise

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.sat import Sat
from kabe_engine.kinds.nurikabe.solver.island import Island
from kabe_engine.kinds.nurikabe.solver.position import Position


def add_counts(sat: Sat, position: Position, clue_count: int) -> Island | None:
    """Returns an island that needs no count of its own, because the sea's and the others' imply it."""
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


def _limit_waste(sat: Sat, position: Position, land_size: int, clue_count: int) -> None:
    """With no pools, land touches every inner point of the grid, and it has only so many corners to spend.

    An island of n cells touches at most 2n + 2 points. One is wasted for each point on the board's edge that
    land touches, each block of land, and each point where land meets only at the corner.
    """
    grid, land, sea = position.grid, position.land, position.sea
    stride, undecided = grid.stride, position.undecided
    allowed = 2 * land_size + 2 * clue_count - (grid.width - 1) * (grid.height - 1)

    def wasteful(land: int, sea: int) -> int:
        down = land & land >> stride + 1
        up = land >> 1 & land >> stride
        return grid.blocks & (down & up | down & sea >> 1 & sea >> stride | up & sea & sea >> stride + 1)

    sure = wasteful(land, sea)
    blocks = bit_indices(wasteful(land | undecided, sea | undecided) ^ sure)
    rows = grid.rows()
    points: list[Sequence[int]] = [*grid.edge_steps(), *[[rows[y][x]] for y in (0, -1) for x in (0, -1)]]
    points = [cells for cells in points if not all(sea >> cell & 1 for cell in cells)]
    open_points = [cells for cells in points if not any(land >> cell & 1 for cell in cells)]
    allowed -= sure.bit_count() + len(points) - len(open_points)
    if allowed > position.tuning.waste_share * (len(blocks) + len(open_points)):
        return

    wastes = []
    for cells in open_points:
        wastes.append(waste := sat.variable())
        for cell in cells:
            sat.add([-cell, waste])
        sat.add([-waste, *cells])
    for a in blocks:
        b, c, d = a + 1, a + stride, a + stride + 1
        wastes.append(waste := sat.variable())
        for clause in ([-a, -b, -c, -d], [-a, b, c, -d], [a, -b, -c, d]):
            sat.add([*clause, waste])
        for clause in ([-a, d], [a, -d], [-b, c], [b, -c]):
            sat.add([*clause, -waste])
    sat.at_most(wastes, allowed)


def _limit_extent(sat: Sat, position: Position, sea_size: int) -> None:
    """A small sea cannot stretch far: it pays a cell for each row it is in and each column it crosses into.

    Each cell of the sea either starts a run in its row or continues one from the column before. The
    same holds with rows and columns swapped.
    """
    water = set(bit_indices(position.grid.all ^ position.land))
    rows = position.grid.rows()
    columns = [list(column) for column in zip(*rows, strict=True)]
    starts, crossings = [], []
    for lines in (rows, columns):
        runs = [
            _tally(sat, [[-cell, *line[i - 1 : i]] for i, cell in enumerate(line) if cell in water])
            for line in lines
        ]
        pairs = [
            _tally(sat, [[-a, -b] for a, b in zip(*two, strict=True) if a in water and b in water])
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
    """Literals of which as many are true as events, each a conjunction. The first says that there is any.

    So 'at least one of these' counts towards a limit before it is known which.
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


def _forbid_gaps(sat: Sat, wet: list[int], crossed: list[int]) -> None:
    """The sea crosses between two lines if it is somewhere on each side of them."""
    before, after = [sat.variable() for _ in wet], [sat.variable() for _ in wet]
    for line, literal in enumerate(wet):
        sat.add([-literal, before[line]])
        sat.add([-literal, after[line]])
    for line, crossing in enumerate(crossed):
        sat.add([-crossing, wet[line]])
        sat.add([-crossing, wet[line + 1]])
        sat.add([-before[line], before[line + 1]])
        sat.add([-after[line + 1], after[line]])
        sat.add([-before[line], -after[line + 1], crossing])
