"""Ideas for where a puzzle's clues stand, which serve every kind."""

from dataclasses import replace
from random import Random

from kabe_engine.core.bits import BitGrid
from kabe_engine.generator.clue_plan import CluePlan, corners_of, rim_of
from kabe_rules.model.symmetry import MIRROR, QUARTER_TURN, SYMMETRIES_BY_NAME, TRANSPOSE, TURN

QUARTER_TURNS = (QUARTER_TURN, TURN, MIRROR + TRANSPOSE)
CELLS_PER_FIGURE = 45
TRIES_PER_FIGURE = 30

Figure = tuple[tuple[int, int], ...]
"""A figure is a few cells, each given as its row and column."""

SPACED_FIGURES: tuple[Figure, ...] = (
    ((0, 0), (0, 2), (0, 4)),
    ((0, 0), (0, 2), (0, 4)),
    ((0, 0), (0, 2), (0, 4), (0, 6)),
    ((0, 0), (0, 2), (0, 4), (0, 6)),
    ((0, 0), (1, 1), (2, 2)),
)
SQUARE: Figure = ((0, 0), (0, 1), (1, 0), (1, 1))
SOLID_FIGURES: tuple[Figure, ...] = (
    ((0, 0), (0, 1), (0, 2)),
    ((0, 0), (0, 1), (0, 2), (0, 3)),
    SQUARE,
)


def with_layout(plan: CluePlan, layout: str, may_touch: bool, random: Random) -> CluePlan:
    """Add a layout to a plan that has none. It is a symmetry, or one of those that are named here.

    Any other name, such as `free`, adds nothing. `may_touch` says whether clues may stand side by side.
    """
    grid = plan.grid
    if layout == "quarter":
        return plan.with_symmetry(QUARTER_TURNS if grid.width == grid.height else (TURN,))
    if layout == "rows":
        return replace(plan, sites=_every_other_line(grid, random))
    if layout == "chessboard":
        parity, cells = random.getrandbits(1), range(grid.width * grid.height)
        return replace(plan, sites=grid.bits(c for c in cells if sum(divmod(c, grid.width)) % 2 == parity))
    if layout == "inside":
        return replace(plan, sites=grid.all ^ rim_of(grid, grid.all)).with_symmetry(_perhaps_turn(random))
    if layout == "corners":
        return plan.with_symmetry(_perhaps_turn(random)).with_pinned(corners_of(grid))
    if layout == "figures":
        return _with_figures(plan.with_symmetry(_perhaps_turn(random)), may_touch, random)
    return plan.with_symmetry(SYMMETRIES_BY_NAME[layout]) if layout in SYMMETRIES_BY_NAME else plan


def _perhaps_turn(random: Random) -> tuple[int, ...]:
    return random.choice(((), (), (TURN,)))


def _every_other_line(grid: BitGrid, random: Random) -> int:
    """Return the cells of every second or third row, or of such columns, counted from both ends."""
    step, across = random.randint(2, 3), random.getrandbits(1)
    lines, first = grid.height if across else grid.width, random.randint(0, 1)
    half = range(first, (lines + 1) // 2 - (lines % 2 == 0 and step == 2), step)
    chosen = {*half, *(lines - 1 - line for line in half)}
    cells = range(grid.width * grid.height)
    return grid.bits(cell for cell in cells if divmod(cell, grid.width)[not across] in chosen)


def _with_figures(plan: CluePlan, may_touch: bool, random: Random) -> CluePlan:
    """Pin a few copies of one figure, each turned or mirrored at random and clear of the others."""
    grid = plan.grid
    figure = random.choice(SPACED_FIGURES + SOLID_FIGURES * 2 * may_touch)
    copies = max(2, grid.width * grid.height // CELLS_PER_FIGURE)
    for _ in range(TRIES_PER_FIGURE * copies):
        cells = _placed(figure, grid, random)
        rest = plan.pinned | plan.with_images(cells) ^ cells
        if cells and not rest & grid.grow(grid.grow(cells)):
            plan = plan.with_pinned(cells)
        if plan.pinned.bit_count() >= copies * len(figure):
            break
    return plan


def _placed(figure: Figure, grid: BitGrid, random: Random) -> int:
    """Put a figure anywhere, in any direction. Returns 0 if it sticks out of the board."""
    top, left = random.randrange(grid.height), random.randrange(grid.width)
    down, right, order = random.choices((1, -1), k=3)
    places = [(top + down * row, left + right * column) for row, column in (cell[::order] for cell in figure)]
    if all(0 <= row < grid.height and 0 <= column < grid.width for row, column in places):
        return grid.bits(row * grid.width + column for row, column in places)
    return 0
