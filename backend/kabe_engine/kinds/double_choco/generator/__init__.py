"""The Double Choco generator. It lays rooms in some style and clues them, for the shared search to finish.

docs/contributor/generating-double-choco.md explains the method.
"""

from collections.abc import Iterator
from itertools import islice

from kabe_engine.core.bits import bit_grid
from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.generator.search import attempts, puzzles_from
from kabe_engine.kinds.double_choco.generator.cluing import clued
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.first_draft import best_laid_draft, improved, solved_draft
from kabe_engine.kinds.double_choco.generator.hard_patch import hard_patch
from kabe_engine.kinds.double_choco.generator.ideas import random_style
from kabe_engine.kinds.double_choco.generator.patterns import pattern_traits
from kabe_engine.kinds.double_choco.generator.refusals import refusal
from kabe_engine.logic.proof import EXPERT_TIER
from kabe_engine.logic.technique import MEDIUM_TIER
from kabe_rules import Puzzle
from kabe_rules.text.message import Message

__all__ = ["candidates", "refusal", "traits"]

FEWEST_CELLS_FOR_PATCH = 30
TRIES_PER_PATCH = 4
MOST_CELLS_FOR_FEW_CLUES = 324
"""On a larger board, a draft with one clue for each room is stuck in too many places to mend."""


def candidates(spec: PuzzleSpec, context: GeneratorContext) -> Iterator[Puzzle]:
    """Yield puzzles that should fit the spec, for as long as there are attempts."""
    for failures in attempts(spec):
        style = random_style(spec, failures, context.random)
        if _suits_hard_patch(spec):
            patch = hard_patch(style, context)
            finished = (_clued_draft(patch, spec, 0, context) for _ in range(TRIES_PER_PATCH))
            yield from (draft.puzzle() for draft in islice(filter(None, finished), 1))
        elif draft := _clued_draft(Draft(style, (), 0, 0), spec, failures, context.part(0, 0.5)):
            yield from puzzles_from(draft, spec, failures, context.part(0.5, 1))


def _clued_draft(start: Draft, spec: PuzzleSpec, failures: int, context: GeneratorContext) -> Draft | None:
    """Cover the rest of the board with rooms, and give them clues unless the theme says where those stand."""
    draft = best_laid_draft(start, context)
    if not draft and spec.theme.flags:
        draft = solved_draft(start.style, context)
    if not draft:
        return None
    draft = improved(draft, context.part(0, 0.3))
    if not draft.style.plan.has_free_sites:
        return draft
    # The first tier relies on clues side by side, and an awkward theme may leave no rooms that need few.
    crowded = spec.tier == 1 or bool(spec.theme.flags) or (failures > 0 and spec.theme.sets_the_look)
    crowded = crowded or spec.area > MOST_CELLS_FOR_FEW_CLUES
    return clued(draft, min(spec.tier, MEDIUM_TIER), context.part(0.3, 1), crowded)


def _suits_hard_patch(spec: PuzzleSpec) -> bool:
    """Tell whether to build an expert puzzle round a patch, which is quick but needs a free hand."""
    theme = spec.theme
    is_free = not (theme.flags or theme.positions or theme.values or theme.technique)
    return spec.tier == EXPERT_TIER and spec.area >= FEWEST_CELLS_FOR_PATCH and is_free


def traits(puzzle: Puzzle) -> list[Message]:
    """Name the pattern of the gray, if it makes one."""
    grid = bit_grid(puzzle.width, puzzle.height)
    gray = grid.bits(cell for cell, is_gray in enumerate(puzzle.layers()[1]) if is_gray)
    return list(islice(pattern_traits(grid, gray), 1))
