"""The edits that may repair a Nurikabe. `kabe_engine.setting.protocol.Edits` describes each function."""

from kabe_engine.core.bits import bit_grid
from kabe_rules import CLEARED, Board, Nurikabe
from kabe_rules.model.regions import cell_regions

FIRST_EFFORT = 0.35
WORK_BEFORE_TIGHTENING = 60_000
MOST_LAND = 0.6
"""Islands seldom cover more of a board than this."""
SPARE_SIZE = 12
"""Numbers up to this are tried however much land there is."""


def new_clue_cells(puzzle: Nurikabe, is_solvable: bool) -> list[int]:
    """A clue is most often missing where the others are far away. Beside one, it would share an island."""
    grid = bit_grid(puzzle.width, puzzle.height)
    near = grid.grow(grid.bits(puzzle.clue_cells))
    cells: list[int] = []
    while ring := grid.border(near) if near else grid.all:
        cells += grid.cells(ring)
        near |= ring
    return cells[::-1]


def largest_number(puzzle: Nurikabe) -> int:
    missing_land = int(MOST_LAND * puzzle.grid.size) - sum(puzzle.clues)
    return min(puzzle.grid.size, max(SPARE_SIZE, missing_land, max(puzzle.clues) + 2))


def numbers_in(puzzle: Nurikabe, solution: Board) -> list[int]:
    numbers = [0] * puzzle.grid.size
    for island in _islands(puzzle, solution):
        for cell in island:
            numbers[cell] = len(island)
    return numbers


def clue_moves(puzzle: Nurikabe, solution: Board) -> list[tuple[int, int]]:
    """An island has one clue, so moving that is the only way to pin down another of its cells."""
    return [
        (clue, cell)
        for island in _islands(puzzle, solution)
        for clue in island
        if puzzle.clues[clue]
        for cell in island
        if cell != clue
    ]


def repaintings(puzzle: Nurikabe) -> list[tuple[int, ...]]:
    return []


def _islands(puzzle: Nurikabe, solution: Board) -> list[list[int]]:
    return cell_regions(puzzle.grid, [mark == CLEARED for mark in solution.marks])
