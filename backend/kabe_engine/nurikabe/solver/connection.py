"""Connectedness, for SAT.

Saying all of it in advance takes many variables and propagates badly, so it comes in two parts. Arrows
make each cell point to a neighbour of its colour, on the way to a root; a part that is cut off then needs
a loop of arrows, which is rare. Cuts forbid each such part when it turns up in a model.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise
from operator import or_

from kabe_engine.bits import bit_indices, single_bits
from kabe_engine.nurikabe.solver.position import Position
from kabe_engine.sat import Sat
from kabe_rules import UNKNOWN

LAND, SEA = 1, -1
"""The sign of a cell's literal."""


def add_arrows(sat: Sat, position: Position) -> None:
    """For the sea, and for `?` islands; the others have shapes or distance layers."""
    _add_sea_arrows(sat, position)
    if reach := reduce(or_, [island.reach for island in position.islands if island.size == UNKNOWN], 0):
        _add_land_arrows(sat, position, reach)


def _add_sea_arrows(sat: Sat, position: Position) -> None:
    """Each known part of the sea is one node. The largest is the root; with none, the model picks a root."""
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


def _add_land_arrows(sat: Sat, position: Position, reach: int) -> None:
    """The roots are the islands' bodies."""
    grid = position.grid
    dry = set(bit_indices(grid.all ^ position.sea))
    tails = bit_indices(reach & ~sum(island.body for island in position.islands))
    heads = {cell: [side for side in grid.sides(cell) if side in dry] for cell in tails}
    arrows = _point(sat, position, LAND, heads, {})
    for cell in tails:  # land, unlike sea, could loop round one block
        block = [cell, cell + 1, cell + grid.stride + 1, cell + grid.stride, cell]
        for loop in (block, block[::-1]):
            if all(step in arrows for step in pairwise(loop)):
                sat.add([-arrows[step] for step in pairwise(loop)])


def _point(
    sat: Sat, position: Position, colour: int, heads: dict[int, list[int]], roots: dict[int, int]
) -> dict[tuple[int, int], int]:
    """Each node that has the colour is a root, or points to one of its heads that does not point back."""
    arrows: dict[tuple[int, int], int] = {}
    for tail, choices in heads.items():
        position.effort.deadline.check()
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


def cuts(position: Position, clues: int, land: int) -> list[list[int]]:
    """Clauses that every solution of the position meets and this land does not. Empty if it is a solution."""
    return [
        *_split_sea(position, land),
        *_land_without_clue(position, clues, land),
        *_joined_clues(position, land),
    ]


def _split_sea(position: Position, land: int) -> Iterator[list[int]]:
    """With sea inside and outside it, the ring of land round a part of the sea must have a gap."""
    grid = position.grid
    parts = sorted(grid.components(grid.all ^ land), key=int.bit_count)
    for part in parts[:-1]:
        position.effort.deadline.check()
        outside = grid.flood(parts[-1], grid.all ^ grid.grow(part))
        ring = grid.border(part) & grid.grow(outside)
        clause = [-cell for cell in bit_indices(ring & position.undecided)]
        if not position.sea & ~(outside | ring):
            clause.append(part.bit_length() - 1)
        if not position.sea & outside:
            clause.append(parts[-1].bit_length() - 1)
        yield clause


def _land_without_clue(position: Position, clues: int, land: int) -> Iterator[list[int]]:
    """Land in a patch with no clue needs a way out of the patch."""
    grid = position.grid
    for patch in grid.components(land ^ grid.flood(clues | position.foreign & land, land)):
        exits = bit_indices(grid.border(patch) & position.undecided)
        if patch & position.land:
            yield exits
        else:
            yield from ([-cell, *exits] for cell in bit_indices(patch))


def _joined_clues(position: Position, land: int) -> Iterator[list[int]]:
    """A path between two clues is not all land. Only `?` islands that share an owner can be joined."""
    grid = position.grid
    clues = sum(1 << island.clue for island in position.islands if island.size == UNKNOWN)
    if clues.bit_count() <= position.tuning.labels:
        return
    for clue in single_bits(clues):
        position.effort.deadline.check()
        within = [clue]
        while not within[-1] & clues ^ clue and (grown := grid.grow(within[-1]) & land) != within[-1]:
            within.append(grown)
        if ends := within.pop() & clues ^ clue:
            path = 0
            for nearer in reversed(within):
                ends = grid.grow(ends & -ends) & nearer
                path |= ends & -ends
            yield [-cell for cell in bit_indices(path)]
