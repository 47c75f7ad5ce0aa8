"""Solutions of a large, loose board, put together a patch at a time. This proves nothing.

SAT on all of such a board is slow, since each restart goes over all that was already right.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from kabe_engine.core.sat import OutOfConflicts
from kabe_engine.kinds.nurikabe.solver.island import Island
from kabe_engine.kinds.nurikabe.solver.position import Position
from kabe_engine.kinds.nurikabe.solver.sat_search import ClauseSearch, Marks
from kabe_rules import Puzzle


def patch_together(position: Position, puzzle: Puzzle, unlike: Callable[[], Marks | None]) -> Iterator[int]:
    """The land of one solution, and then of others that differ from it within one patch."""
    land = _first_solution(position, puzzle)
    if land is None:
        return
    yield land
    islands, size = _in_order(position), position.tuning.patch_islands
    for start in range(0, len(islands), size):
        patch = _keeping(position, islands[:start] + islands[start + size :], land)
        if patch and patch.undecided:
            clauses = _clause_search(patch, puzzle)
            with suppress(OutOfConflicts):
                while (other := clauses.find(unlike())) is not None:
                    yield other


def _first_solution(position: Position, puzzle: Puzzle) -> int | None:
    """Solve for the next two patches and keep the first. At a dead end, go back and take a longer step."""
    size = step = position.tuning.patch_islands
    setbacks_left = len(position.islands) // size
    trail = [position]
    while trail[-1].undecided:
        if further := _advance(trail[-1], puzzle, step, step + size):
            trail.append(further)
            step = size
        elif len(trail) > 1 and setbacks_left:
            trail.pop()
            step += size
            setbacks_left -= 1
        else:
            return None
    return trail[-1].land


def _advance(position: Position, puzzle: Puzzle, kept: int, solved: int) -> Position | None:
    islands = _in_order(position)
    near = foreign = 0
    for island in islands[:solved]:
        near |= island.reach
    for island in islands[solved:]:
        foreign |= island.reach
    sea = position.sea | position.undecided & ~near
    part = replace(position, sea=sea, islands=islands[:solved], sea_size=None, foreign=foreign)
    with suppress(OutOfConflicts):
        land = _clause_search(part, puzzle).find(None)
        if land is not None:
            return _keeping(position, islands[:kept] if foreign else islands, land)
    return None


def _clause_search(position: Position, puzzle: Puzzle) -> ClauseSearch:
    clauses = ClauseSearch(position, puzzle)
    clauses.allow(position.tuning.patch_conflicts)
    return clauses


def _keeping(position: Position, islands: list[Island], land: int) -> Position | None:
    """The position with these islands as they lie in `land`."""
    grid = position.grid
    cells = grid.flood(sum(island.body for island in islands), land)
    return position.assuming(cells, grid.border(cells))


def _in_order(position: Position) -> list[Island]:
    """Along the board's longer side."""
    grid = position.grid
    period = grid.stride if grid.width > grid.height else grid.frame.bit_length()
    return sorted(position.islands, key=lambda island: island.clue % period)
