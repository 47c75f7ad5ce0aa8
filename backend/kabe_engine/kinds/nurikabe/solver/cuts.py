"""The rules that the encoding leaves out, as clauses against one model that breaks them."""

from collections.abc import Iterator

from kabe_engine.core.bits import bit_indices, single_bits
from kabe_engine.kinds.nurikabe.solver.position import Position
from kabe_rules import UNKNOWN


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
