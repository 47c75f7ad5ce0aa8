"""Looking ahead: try both colours of a cell.

If one colour fails, the cell has the other. If neither does, whatever follows from both holds. Unlike
a search, this never undoes anything, so separate hard spots of a board do not multiply.
"""

from collections.abc import Generator

from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_engine.kinds.nurikabe.solver.position import Position


def look_ahead(position: Position, wide: bool = False) -> Generator[int, None, Position]:
    """Yields the land of each solution that it comes across, and returns a position that holds all others.

    It tries the cells by which islands can grow and, if `wide`, all others near a decided cell.
    """
    effort, tuning = position.effort, position.tuning
    patience = tuning.wide_patience if wide else tuning.patience
    give_up = effort.spent + patience
    # A colour that has followed from a harmless trial is harmless too, and is not tried in that round.
    tried = safe_land = safe_sea = 0
    round_start = position
    while effort.spent < give_up:
        cell = _next_cell(position, position.undecided & ~tried, wide)
        if not cell:
            if position is round_start:
                break
            round_start = position
            tried = safe_land = safe_sea = 0
            continue
        tried |= cell
        as_land = position if cell & safe_land else position.assuming(cell, 0)
        as_sea = position if cell & safe_sea and as_land else position.assuming(0, cell)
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
            position.list_islands(tuning.list_when_stuck)
            give_up = effort.spent + patience
    return position


def _conclusion(
    position: Position, cell: int, as_land: Position | None, as_sea: Position | None
) -> Position | None:
    """What is left after both trials, if they showed anything. A trial that was skipped is `position`."""
    if as_land and as_sea:
        land, sea = as_land.land & as_sea.land, as_land.sea & as_sea.sea
        if not (land | sea) & position.undecided:
            return None
        left = position.assuming(land, sea)
    elif as_land is position:
        left = position.assuming(cell, 0)
    elif as_sea is position:
        left = position.assuming(0, cell)
    else:
        left = as_land or as_sea
    if not left:
        raise Contradiction
    return left


def _next_cell(position: Position, untried: int, wide: bool) -> int:
    undecided = position.undecided
    if islands := [island for island in position.islands if island.claim & untried]:
        cells = min(islands, key=lambda island: freedom(island, undecided)).claim & untried
    elif wide:
        grid = position.grid
        cells = untried & grid.grow(grid.grow(grid.all ^ undecided)) & ~position.foreign
    else:
        cells = 0
    return cells & -cells


def freedom(island: Island, undecided: int) -> float:
    """Lower for an island with fewer ways to grow, where a guess has more consequences."""
    return (island.claim & undecided).bit_count() + float(min(island.count, 1e6) ** 0.25)
