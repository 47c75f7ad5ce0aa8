"""The edits that may repair a Double Choco. `kabe_engine.setting.protocol.Edits` describes each function."""

from itertools import combinations

from kabe_rules import CLEARED, Board, DoubleChoco
from kabe_rules.model.regions import edge_regions

FIRST_EFFORT = 1.0
WORK_BEFORE_TIGHTENING = 12_000
SPARE_SIZE = 8
"""Numbers up to this are tried however small the other clues are."""


def new_clue_cells(puzzle: DoubleChoco, is_solvable: bool) -> list[int]:
    """A room needs no clue, so a new one can only rule solutions out."""
    return [cell for cell, clue in enumerate(puzzle.clues) if not clue] if is_solvable else []


def largest_number(puzzle: DoubleChoco) -> int:
    return min(puzzle.grid.size // 2, max(SPARE_SIZE, max(puzzle.clues) + 1))


def numbers_in(puzzle: DoubleChoco, solution: Board) -> list[int]:
    rooms, room_of = edge_regions(puzzle.grid, [mark == CLEARED for mark in solution.marks])
    return [len(rooms[room]) // 2 for room in room_of]


def clue_moves(puzzle: DoubleChoco, solution: Board) -> list[tuple[int, int]]:
    """A room may have several clues, so adding one does all that moving one could."""
    return []


def repaintings(puzzle: DoubleChoco) -> list[tuple[int, ...]]:
    """List the ways to end with as many gray cells as white ones, by painting one or two cells."""
    grid, gray = puzzle.grid, puzzle.gray
    excess = 2 * sum(gray) - grid.size
    # Under a symmetry a cell is painted with one or three partners, and so can mend an excess of 4 or 8.
    singles: list[tuple[int, ...]] = [(cell,) for cell in range(grid.size) if gray[cell] == (excess > 0)]
    if abs(excess) in (2, 8):
        return singles
    if abs(excess) == 4:
        return singles + [pair for pair in grid.edge_cells if gray[pair[0]] == gray[pair[1]] == (excess > 0)]
    near = {
        pair
        for cell, others in enumerate(grid.neighbours)
        for pair in combinations(sorted([cell, *others]), 2)
    }
    return [] if excess else sorted(pair for pair in near if gray[pair[0]] != gray[pair[1]])
