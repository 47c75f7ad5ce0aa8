"""Cuts: clauses that enforce the rules which the encoding leaves out, added when a model breaks one."""

from collections.abc import Iterator

from kabe_engine.core.bits import bit_indices, single_bits
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_rules import UNKNOWN


def cuts(position: SolverPosition, clues: int, land: int) -> list[list[int]]:
    """List clauses that every solution meets and this land does not. The list is empty for a solution."""
    return [
        *_split_sea(position, land),
        *_land_without_clue(position, clues, land),
        *_joined_clues(position, land),
    ]


# If there is sea both inside and outside a ring of land, the ring must have a gap.
#
#     # . . .
#     # . # .      One of the four cells beside the inner sea must be sea too.
#     # . . .
def _split_sea(position: SolverPosition, land: int) -> Iterator[list[int]]:
    """Yield a clause for each part of the sea but the largest."""
    grid = position.grid
    parts = sorted(grid.components(grid.all ^ land), key=int.bit_count)
    for part in parts[:-1]:
        position.work.deadline.check()
        outside = grid.flood(parts[-1], grid.all ^ grid.grow(part))
        ring = grid.border(part) & grid.grow(outside)
        clause = [-cell for cell in bit_indices(ring & position.undecided)]
        if not position.sea & ~(outside | ring):
            clause.append(part.bit_length() - 1)
        if not position.sea & outside:
            clause.append(parts[-1].bit_length() - 1)
        yield clause


#     # # # #
#     # . . #      If these cells are land, so is one of the cells beside them.
#     # # # #
def _land_without_clue(position: SolverPosition, clues: int, land: int) -> Iterator[list[int]]:
    """Yield clauses for each piece of land that has no clue."""
    grid = position.grid
    for patch in grid.components(land ^ grid.flood(clues | position.outside_reach & land, land)):
        exits = bit_indices(grid.border(patch) & position.undecided)
        if patch & position.land:
            yield exits
        else:
            yield from ([-cell, *exits] for cell in bit_indices(patch))


#     ? . . ?      One cell of this path must be sea.
def _joined_clues(position: SolverPosition, land: int) -> Iterator[list[int]]:
    """Yield a clause for each path of land between two clues.

    The encoding allows such a path only among `?` islands that share one owner variable.
    """
    grid = position.grid
    clues = sum(1 << island.clue for island in position.islands if island.size == UNKNOWN)
    if clues.bit_count() <= position.tuning.most_unknown_islands:
        return
    for clue in single_bits(clues):
        position.work.deadline.check()
        within = [clue]
        while not within[-1] & clues ^ clue and (grown := grid.grow(within[-1]) & land) != within[-1]:
            within.append(grown)
        if ends := within.pop() & clues ^ clue:
            path = 0
            for nearer in reversed(within):
                ends = grid.grow(ends & -ends) & nearer
                path |= ends & -ends
            yield [-cell for cell in bit_indices(path)]
