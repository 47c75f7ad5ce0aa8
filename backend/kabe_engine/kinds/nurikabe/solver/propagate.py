"""Making a position, and applying every cheap deduction to it until nothing more follows."""

import math

from kabe_engine.kinds.nurikabe.solver.framed_grid import framed_grid
from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_engine.kinds.nurikabe.solver.land import assign_to_islands, review_islands
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.sea import keep_sea_connected
from kabe_engine.kinds.nurikabe.solver.shapes import list_shapes, look_up_shapes
from kabe_engine.kinds.nurikabe.solver.tuning import Tuning, WorkCounter
from kabe_rules import CLEARED, FILLED, UNKNOWN, Board, Puzzle


def start_position(puzzle: Puzzle, board: Board, tuning: Tuning, work: WorkCounter) -> SolverPosition:
    """Make the position of a board, which is not settled yet. Raises Contradiction."""
    grid = framed_grid(puzzle.width, puzzle.height)
    land, sea = grid.marked(board, CLEARED), grid.marked(board, FILLED)
    everywhere, claimed, islands = grid.all, 0, []
    for cell in sorted(puzzle.clue_cells, key=puzzle.clues.__getitem__):
        size, body = puzzle.clues[cell], grid.bit(cell)
        claim = grid.grow(body)
        land |= body
        sea |= claim & claimed
        claimed |= claim
        if size == 1:
            sea |= claim ^ body
        else:
            clue = body.bit_length() - 1
            islands.append(
                Island(clue, size, body, body, claim, everywhere, 0, body, everywhere, 0, math.inf, 1, None)
            )
    if land & sea:
        raise Contradiction
    sea_size = None if UNKNOWN in puzzle.clues else len(puzzle.clues) - sum(puzzle.clues)
    position = SolverPosition(grid, tuning, work, land, sea, claimed, islands, sea_size, grid.frame)
    for index, island in enumerate(islands):
        if 0 < island.size <= tuning.tabled_size:
            position.update(index, look_up_shapes(position, island))
    return position


def assuming(position: SolverPosition, land: int, sea: int) -> SolverPosition | None:
    """Return a settled copy with more land and sea, or None if that leads to a contradiction."""
    copy = SolverPosition(
        position.grid, position.tuning, position.work, position.land | land, position.sea | sea,
        position.claimed, position.islands[:], position.sea_size, position.rim_barrier,
        position.examined_land, position.outside_reach,
    )  # fmt: skip
    try:
        settle(copy)
    except Contradiction:
        return None
    return copy


def settle(position: SolverPosition) -> None:
    """Deduce until nothing more follows, the cheapest deductions first. Raises Contradiction."""
    while True:
        before = position.land, position.sea, position.claimed
        review_islands(position)
        if assign_to_islands(position) or before != (position.land, position.sea, position.claimed):
            continue
        if not keep_sea_connected(position):
            return


def list_islands(position: SolverPosition, most_shapes: int) -> None:
    """List the shapes of each island that seems to have few, and settle the position again.

    The position must be settled already. The islands with the fewest shapes go first, since what follows from
    them leaves the others fewer.
    """
    while counts := [
        i.shape_count for i in position.islands if not i.shapes and i.shape_count <= most_shapes
    ]:
        easy = min(2 * min(counts) + 10, most_shapes)
        for index, island in enumerate(position.islands):
            if not island.shapes and island.shape_count <= easy:
                position.update(index, list_shapes(position, island, 2 * most_shapes))
        settle(position)
