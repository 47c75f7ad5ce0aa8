"""Looking ahead: trying a cell as land and as sea.

If one fails, the cell is the other. If neither does, whatever follows from both holds. Unlike a search, this
never undoes anything, so the costs of a board's separate hard spots add up and do not multiply.
"""

from collections.abc import Generator

from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.propagate import assuming, list_islands


def look_ahead(position: SolverPosition, wide: bool = False) -> Generator[int, None, SolverPosition]:
    """Yield the land of each solution met on the way, and return a position that holds all the others.

    It tries the islands' exits and, if `wide`, every other cell near a decided one.
    """
    work, tuning = position.work, position.tuning
    patience = tuning.wide_patience if wide else tuning.patience
    give_up = work.spent + patience
    # A colour that has followed from a harmless trial is harmless too, and is not tried in that round.
    tried = safe_land = safe_sea = 0
    round_start = position
    while work.spent < give_up:
        cell = _next_cell(position, position.undecided & ~tried, wide)
        if not cell:
            if position is round_start:
                break
            round_start = position
            tried = safe_land = safe_sea = 0
            continue
        tried |= cell
        as_land = position if cell & safe_land else assuming(position, cell, 0)
        as_sea = position if cell & safe_sea and as_land else assuming(position, 0, cell)
        if as_land and not as_land.undecided:
            yield as_land.land
            as_land = None
        if as_sea and not as_sea.undecided:
            yield as_sea.land
            as_sea = None
        if as_land and as_sea:
            safe_land |= as_land.land | as_sea.land
            safe_sea |= as_land.sea | as_sea.sea
        if better := _conclusion(position, cell, as_land, as_sea):
            position = better
            list_islands(position, tuning.list_when_stuck)
            give_up = work.spent + patience
    return position


# Whether x is land or sea, the 2 in this corner ends up touching the last cell, which is thus sea.
#
#     2 x        2 .        2 #
#     - -   ->   # #   or   . #
def _conclusion(
    position: SolverPosition, cell: int, as_land: SolverPosition | None, as_sea: SolverPosition | None
) -> SolverPosition | None:
    """Return the position after both trials of a cell, or None if they showed nothing.

    A trial that failed is None, and one that was skipped is `position` itself.
    """
    if as_land and as_sea:
        land, sea = as_land.land & as_sea.land, as_land.sea & as_sea.sea
        if not (land | sea) & position.undecided:
            return None
        left = assuming(position, land, sea)
    elif as_land is position:
        left = assuming(position, cell, 0)
    elif as_sea is position:
        left = assuming(position, 0, cell)
    else:
        left = as_land or as_sea
    if not left:
        raise Contradiction
    return left


def _next_cell(position: SolverPosition, untried: int, wide: bool) -> int:
    """Pick the next cell to try, or return 0 if none is left. Islands with few ways to grow go first."""
    undecided = position.undecided
    if islands := [island for island in position.islands if island.claim & untried]:
        cells = min(islands, key=lambda island: ways_to_grow(island, undecided)).claim & untried
    elif wide:
        grid = position.grid
        cells = untried & grid.grow(grid.grow(grid.all ^ undecided)) & ~position.outside_reach
    else:
        cells = 0
    return cells & -cells


def ways_to_grow(island: Island, undecided: int) -> float:
    """Score an island's freedom. The lower it is, the more consequences a guess at its exits has."""
    return (island.claim & undecided).bit_count() + float(min(island.shape_count, 1e6) ** 0.25)
