"""Finding solutions of a large, very ambiguous board one patch at a time. This proves nothing.

A *patch* is a group of neighbouring islands. SAT on all of such a board is slow, since each restart goes over
all that was already right.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from kabe_engine.core.sat import OutOfConflicts
from kabe_engine.kinds.nurikabe.solver.island import Island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.propagate import assuming
from kabe_engine.kinds.nurikabe.solver.sat_search import Marks, SatSearch
from kabe_rules import Puzzle


def solutions_by_patches(
    position: SolverPosition, puzzle: Puzzle, unlike: Callable[[], Marks | None]
) -> Iterator[int]:
    """Yield the land of one solution, and then of others that differ from it within one patch."""
    land = _first_solution(position, puzzle)
    if land is None:
        return
    yield land
    islands, size = _in_order(position), position.tuning.patch_islands
    for start in range(0, len(islands), size):
        patch = _keeping(position, islands[:start] + islands[start + size :], land)
        if patch and patch.undecided:
            clauses = _sat_search(patch, puzzle)
            with suppress(OutOfConflicts):
                while (other := clauses.find(unlike())) is not None:
                    yield other


def _first_solution(position: SolverPosition, puzzle: Puzzle) -> int | None:
    """Solve the next two patches and keep the first. At a dead end, go back and take more islands at once."""
    size = step = position.tuning.patch_islands
    setbacks_left = len(position.islands) // size
    history = [position]
    while history[-1].undecided:
        if further := _advance(history[-1], puzzle, step, step + size):
            history.append(further)
            step = size
        elif len(history) > 1 and setbacks_left:
            history.pop()
            step += size
            setbacks_left -= 1
        else:
            return None
    return history[-1].land


def _advance(position: SolverPosition, puzzle: Puzzle, kept: int, solved: int) -> SolverPosition | None:
    """Solve the first `solved` islands, and fix the first `kept` of them. Returns None if that fails."""
    islands = _in_order(position)
    near = outside_reach = 0
    for island in islands[:solved]:
        near |= island.reach
    for island in islands[solved:]:
        outside_reach |= island.reach
    sea = position.sea | position.undecided & ~near
    part = replace(position, sea=sea, islands=islands[:solved], sea_size=None, outside_reach=outside_reach)
    with suppress(OutOfConflicts):
        land = _sat_search(part, puzzle).find(None)
        if land is not None:
            return _keeping(position, islands[:kept] if outside_reach else islands, land)
    return None


def _sat_search(position: SolverPosition, puzzle: Puzzle) -> SatSearch:
    clauses = SatSearch(position, puzzle)
    clauses.allow(position.tuning.patch_conflicts)
    return clauses


def _keeping(position: SolverPosition, islands: list[Island], land: int) -> SolverPosition | None:
    """Return the position with these islands fixed as they lie in `land`, or None if that fails."""
    grid = position.grid
    cells = grid.flood(sum(island.body for island in islands), land)
    return assuming(position, cells, grid.border(cells))


def _in_order(position: SolverPosition) -> list[Island]:
    """Sort the islands along the board's longer side, so that patches meet on short borders."""
    grid = position.grid
    period = grid.stride if grid.width > grid.height else grid.frame.bit_length()
    return sorted(position.islands, key=lambda island: island.clue % period)
