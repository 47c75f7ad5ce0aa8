"""The Double Choco generator. docs/generating-double-choco.md says how and why it works."""

from collections.abc import Iterator

from kabe_engine.double_choco.generator.builder import Builder
from kabe_engine.double_choco.generator.crux import with_cruxes
from kabe_engine.double_choco.generator.draft import Draft
from kabe_engine.double_choco.generator.rehearsal import review
from kabe_engine.double_choco.generator.style import STYLES
from kabe_engine.double_choco.techniques.edges import edge_grid
from kabe_engine.making import Order, Workshop
from kabe_engine.path import WHAT_IF
from kabe_rules import DoubleChoco

__all__ = ["candidates", "refusal"]

CELLS_PER_OPENING = 150
MARGINS = (2, 4, 6, 8, 12)
"""How far to look round a new room: at first, and then in each repair."""
MOST_CELLS_COUNTED = 300
"""A larger board need take no more steps of its tier than one of this size."""


def refusal(order: Order) -> str | None:
    """Why no such puzzle can be made, if none can."""
    area = order.width * order.height
    if area % 2:
        return f"every room has an even number of cells, so none can fill {order.width}x{order.height} ({area} cells)"
    if order.tier == WHAT_IF.tier and area == 16:
        return "a 4x4 board is too small to need a what-if"
    return None


def candidates(order: Order, workshop: Workshop) -> Iterator[DoubleChoco]:
    """Puzzles that should fit the order, without end."""
    while True:
        if puzzle := _attempt(order, workshop):
            yield puzzle


def _attempt(order: Order, workshop: Workshop) -> DoubleChoco | None:
    grid, area, random = edge_grid(order.width, order.height), order.width * order.height, workshop.random
    style = STYLES[order.tier].varied(random)
    wanted_steps = 1 + min(area, MOST_CELLS_COUNTED) // style.cells_per_step
    draft = Draft(grid, order.symmetric)
    if order.tier == WHAT_IF.tier:
        draft = with_cruxes(draft, wanted_steps, style, workshop)
    free = grid.cells(draft.hole)
    openings = grid.bits(random.sample(free, min(len(free), 1 + area // CELLS_PER_OPENING)))
    for margin in MARGINS:
        draft = Builder(order.tier, style, openings, workshop, margin).filled(draft)
        steps, stuck = review(draft, order.tier, workshop.deadline)
        if not stuck:
            return draft.puzzle() if steps[order.tier] >= wanted_steps else None
        for room in stuck:
            draft = draft.without(room)
    return None
