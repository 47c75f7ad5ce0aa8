"""Telling SAT that the sea and each island are connected.

Distance layers say it exactly for an island, and also limit how far the island can stretch, but they take a
variable for each cell and distance. The sea and the other islands get arrows: each cell points to a neighbour
of its colour, on the way to a root. A part that is cut off then needs a loop of arrows, which is rare, and
`cuts` forbids each such part when it turns up.
"""

from collections.abc import Iterable
from itertools import pairwise

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.sat import Sat
from kabe_engine.kinds.nurikabe.solver.framed_grid import FramedGrid
from kabe_engine.kinds.nurikabe.solver.island import Island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_rules import UNKNOWN

LAND, SEA = 1, -1
"""The sign of a cell's literal."""


def suits_layers(position: SolverPosition, island: Island) -> bool:
    """Tell whether distance layers are worth their variables for this island.

    With little sea, islands are fat rather than long, and deep layers only get in the way.
    """
    grid, tuning = position.grid, position.tuning
    depth = island.size - island.body.bit_count()
    fat = position.sea_size is not None and position.sea_size < tuning.scarce_sea * grid.width * grid.height
    return (
        island.size != UNKNOWN
        and depth <= (tuning.fat_layer_depth if fat else tuning.layer_depth)
        and depth * island.reach.bit_count() <= tuning.layer_variables
    )


# A cell that is within d cells of the body, along the island, is or touches one within d - 1.
#
#     4 a b c      The three layers, a to c, round a 4 in a corner.
#     a b c -
def add_layers(sat: Sat, grid: FramedGrid, island: Island, owns: dict[int, int]) -> None:
    """Add clauses that each cell of the island is connected to its body."""
    depth = island.size - island.body.bit_count()
    first = within = grid.grow(island.body) & island.reach
    nearest = last = {cell: owns[cell] for cell in bit_indices(first ^ island.body)}
    for steps in range(2, depth + 1):
        within = grid.grow(within) & island.reach
        layer = dict(nearest)
        for cell in bit_indices(within ^ first):
            layer[cell] = literal = owns[cell] if steps == depth else sat.variable()
            if steps < depth:
                sat.add([-literal, owns[cell]])
            sat.add([-literal, *[last[near] for near in (cell, *grid.sides(cell)) if near in last]])
        last = layer


def add_sea_arrows(sat: Sat, position: SolverPosition) -> None:
    """Add the sea's arrows, with each known part of the sea as a single node.

    The largest part is the root. If no sea is known yet, the model picks a root.
    """
    grid = position.grid
    nodes = {cell: cell for cell in bit_indices(position.undecided)}
    exits: dict[int, Iterable[int]] = {cell: grid.sides(cell) for cell in nodes}
    parts = sorted(grid.components(position.sea), key=int.bit_count)
    for part in parts:
        cells = bit_indices(part)
        nodes.update(dict.fromkeys(cells, cells[0]))
        if part != parts[-1]:
            exits[cells[0]] = bit_indices(grid.border(part))
    roots = {} if parts else {cell: sat.variable() for cell in nodes}
    sat.at_most(list(roots.values()), 1)
    heads = {node: sorted({nodes[cell] for cell in cells if cell in nodes}) for node, cells in exits.items()}
    _point(sat, position, SEA, heads, roots)


def add_land_arrows(sat: Sat, position: SolverPosition, reach: int) -> None:
    """Add arrows for the land within this reach. The roots are the islands' bodies."""
    grid = position.grid
    not_sea = set(bit_indices(grid.all ^ position.sea))
    tails = bit_indices(reach & ~sum(island.body for island in position.islands))
    heads = {cell: [side for side in grid.sides(cell) if side in not_sea] for cell in tails}
    arrows = _point(sat, position, LAND, heads, {})
    for cell in tails:  # land, unlike sea, could loop round one square
        square = [cell, cell + 1, cell + grid.stride + 1, cell + grid.stride, cell]
        for loop in (square, square[::-1]):
            if all(step in arrows for step in pairwise(loop)):
                sat.add([-arrows[step] for step in pairwise(loop)])


def _point(
    sat: Sat, position: SolverPosition, colour: int, heads: dict[int, list[int]], roots: dict[int, int]
) -> dict[tuple[int, int], int]:
    """Make each node of the colour a root, or point to one of its `heads` that does not point back.

    Returns the variable of each arrow, by (tail, head).
    """
    arrows: dict[tuple[int, int], int] = {}
    for tail, choices in heads.items():
        position.work.deadline.check()
        ways = [roots[tail]] if roots else []
        for head in choices:
            arrows[tail, head] = arrow = sat.variable()
            ways.append(arrow)
            sat.add([-arrow, colour * tail])
            sat.add([-arrow, colour * head])
            if back := arrows.get((head, tail)):
                sat.add([-arrow, -back])
        sat.add([-colour * tail, *ways])
    return arrows
