"""The Double Choco generator. It places rooms in the reverse of an order in which a player can find them.

docs/contributor/generating-double-choco.md explains the method.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.kinds.double_choco.generator.builder import Builder
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.hard_patch import with_hard_patch
from kabe_engine.kinds.double_choco.generator.small_boards import sparsely_clued
from kabe_engine.kinds.double_choco.generator.style import HARD_PATCH, STYLES
from kabe_engine.kinds.double_choco.generator.thinning import thinned
from kabe_engine.kinds.double_choco.generator.trial_solve import MARGINS, solve_whole_draft
from kabe_engine.kinds.double_choco.techniques.edges import edge_grid
from kabe_engine.logic.proof import EXPERT_TIER
from kabe_engine.logic.technique import HARD_TIER
from kabe_rules import DoubleChoco
from kabe_rules.text.message import Message

__all__ = ["candidates", "refusal"]

SIDES = 4
MOST_CELLS_WITHOUT_PATCH = 64
"""An expert board this small is filled first and clued afterwards."""
CELLS_PER_STEP = {1: 100, 2: 20, 3: 30, 4: 30}
"""By tier: a puzzle must take one step of its own tier, and one more for every so many cells."""
MOST_CELLS_COUNTED = 300
"""A larger board need take no more such steps than one of this size."""


def refusal(spec: PuzzleSpec) -> Message | None:
    """Say why no such puzzle can be made, or return None if one can."""
    width, height = spec.width, spec.height
    if width * height % 2:
        return Message("generate.double-choco.odd-area", width=width, height=height, count=width * height)
    return None


def candidates(spec: PuzzleSpec, context: GeneratorContext) -> Iterator[DoubleChoco]:
    """Yield puzzles that should fit the spec, without end."""
    while spec.tier == EXPERT_TIER and spec.width * spec.height <= MOST_CELLS_WITHOUT_PATCH:
        context.deadline.check()
        empty = Draft(edge_grid(spec.width, spec.height), symmetric=False)
        full = Builder(HARD_PATCH, _start_cell(empty, context.random), context).filled(empty)
        yield from sparsely_clued(replace(full, symmetric=spec.symmetric), context)
    while True:
        if puzzle := _attempt(spec, context):
            yield puzzle


def steps_wanted(spec: PuzzleSpec) -> int:
    """Say how often a puzzle must need its tier, so that its level is no accident."""
    return 1 + min(spec.width * spec.height, MOST_CELLS_COUNTED) // CELLS_PER_STEP[spec.tier]


def _attempt(spec: PuzzleSpec, context: GeneratorContext) -> DoubleChoco | None:
    """Fill one board with rooms. Returns None if it cannot be made solvable, or turns out too easy."""
    style = STYLES[spec.tier].varied(context.random)
    draft = Draft(edge_grid(spec.width, spec.height), spec.symmetric)
    if spec.tier == EXPERT_TIER:
        draft = with_hard_patch(draft, context)
    start_cell = _start_cell(draft, context.random)
    for margin in MARGINS:
        draft = Builder(style, start_cell, context, margin).filled(draft)
        steps, stuck = solve_whole_draft(draft, spec.tier, context.deadline)
        if not stuck:
            break
        draft = reduce(Draft.without, stuck, draft)
    if draft.empty:
        return None
    if spec.tier < HARD_TIER:
        draft = thinned(draft, style, context)
        steps = solve_whole_draft(draft, spec.tier, context.deadline).steps
    is_hard_enough = spec.tier == EXPERT_TIER or steps[spec.tier] >= steps_wanted(spec)
    return draft.puzzle() if is_hard_enough else None


def _start_cell(draft: Draft, random: Random) -> int:
    """Pick the empty cell that is to be covered last, which is where a player can start.

    A cell on the rim is preferred, because a room has fewer ways to lie there and so is easier to find.
    """
    # The hard patch can fill a small board, and some of its rooms may still have to be placed again.
    cells = list(single_bits(draft.empty or draft.placed))
    random.shuffle(cells)
    return min(cells, key=lambda cell: draft.grid.border(cell).bit_count() == SIDES)
