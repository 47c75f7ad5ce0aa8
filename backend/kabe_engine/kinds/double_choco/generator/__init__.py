"""The Double Choco generator. docs/contributor/generating-double-choco.md says how and why it works."""

from collections.abc import Iterator
from functools import reduce
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.protocol import Order, Workshop
from kabe_engine.kinds.double_choco.generator.builder import Builder
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.hard_patch import with_crux
from kabe_engine.kinds.double_choco.generator.style import STYLES
from kabe_engine.kinds.double_choco.generator.thinning import thinned
from kabe_engine.kinds.double_choco.generator.trial_solve import MARGINS, review
from kabe_engine.kinds.double_choco.techniques.edges import edge_grid
from kabe_engine.logic.solve_path import WHAT_IF
from kabe_engine.logic.technique import LISTING_TIER
from kabe_rules import DoubleChoco

__all__ = ["candidates", "refusal"]

SIDES = 4
FEWEST_EXPERT_CELLS = {False: 20, True: 24}
"""By whether the clues are symmetric."""
CELLS_PER_STEP = {1: 100, 2: 20, 3: 30, 4: 25, 5: 100}
"""A puzzle takes one step of its own tier, and another for each so many cells."""
MOST_CELLS_COUNTED = 300
"""A larger board need take no more such steps than one of this size."""


def refusal(order: Order) -> str | None:
    """Why no such puzzle can be made, if none can."""
    size, area = f"{order.width}x{order.height}", order.width * order.height
    if area % 2:
        return f"a {size} board has {area} cells, and Double Choco's rooms can only fill an even number"
    if order.tier == WHAT_IF.tier and area < FEWEST_EXPERT_CELLS[order.symmetric]:
        wanted = "an expert puzzle with symmetric clues" if order.symmetric else "an expert puzzle"
        return f"{size} is too small for {wanted}: no such board has been found that needs a what-if"
    return None


def candidates(order: Order, workshop: Workshop) -> Iterator[DoubleChoco]:
    """Puzzles that should fit the order, without end."""
    while True:
        if puzzle := _attempt(order, workshop):
            yield puzzle


def steps_wanted(order: Order) -> int:
    """How often a puzzle must need its tier, so that its level is no accident."""
    return 1 + min(order.width * order.height, MOST_CELLS_COUNTED) // CELLS_PER_STEP[order.tier]


def _attempt(order: Order, workshop: Workshop) -> DoubleChoco | None:
    style = STYLES[order.tier].varied(workshop.random)
    draft = Draft(edge_grid(order.width, order.height), order.symmetric)
    if order.tier == WHAT_IF.tier:
        draft = with_crux(draft, steps_wanted(order), workshop)
    opening = _opening(draft, workshop.random)
    for margin in MARGINS:
        draft = Builder(style, opening, workshop, margin).filled(draft)
        steps, stuck = review(draft, order.tier, workshop.deadline)
        if not stuck:
            break
        draft = reduce(Draft.without, stuck, draft)
    if draft.hole:
        return None
    if order.tier < LISTING_TIER:
        draft = thinned(draft, style, workshop)
        steps = review(draft, order.tier, workshop.deadline).steps
    return draft.puzzle() if steps[order.tier] >= steps_wanted(order) else None


def _opening(draft: Draft, random: Random) -> int:
    """A free cell, on the rim if possible: the first room to be found has fewer ways to go there."""
    # A crux can fill a small board, which may still need a repair.
    cells = list(single_bits(draft.hole or draft.laid))
    random.shuffle(cells)
    return min(cells, key=lambda cell: draft.grid.border(cell).bit_count() == SIDES)
