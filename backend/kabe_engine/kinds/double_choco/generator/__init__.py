"""The Double Choco generator. It lays rooms in some style and clues them, for the shared search to finish.

docs/contributor/generating-double-choco.md explains the method.
"""

from collections.abc import Iterator
from itertools import count, islice

from kabe_engine.core.bits import bit_grid
from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.generator.search import puzzles_from
from kabe_engine.kinds.double_choco.generator.cluing import clued
from kabe_engine.kinds.double_choco.generator.first_draft import improved, laid_draft, solved_draft
from kabe_engine.kinds.double_choco.generator.ideas import random_style
from kabe_engine.kinds.double_choco.generator.patterns import pattern_traits
from kabe_engine.kinds.double_choco.generator.refusals import refusal
from kabe_engine.logic.technique import MEDIUM_TIER
from kabe_rules import Puzzle
from kabe_rules.text.message import Message

__all__ = ["candidates", "refusal", "traits"]


def candidates(spec: PuzzleSpec, context: GeneratorContext) -> Iterator[Puzzle]:
    """Yield puzzles that should fit the spec, without end."""
    for failures in count():
        style = random_style(spec, failures, context.random)
        draft = laid_draft(style, context)
        if not draft and spec.theme.flags:
            draft = solved_draft(style, context)
        if not draft:
            continue
        draft = improved(draft, context.part(0, 0.2))
        if style.plan.has_free_sites:
            draft = clued(draft, min(spec.tier, MEDIUM_TIER), context.part(0.2, 0.5))
        if draft:
            yield from puzzles_from(draft, spec, failures, context.part(0.5, 1))


def traits(puzzle: Puzzle) -> list[Message]:
    """Name the pattern of the gray, if it makes one."""
    grid = bit_grid(puzzle.width, puzzle.height)
    gray = grid.bits(cell for cell, is_gray in enumerate(puzzle.layers()[1]) if is_gray)
    return list(islice(pattern_traits(grid, gray), 1))
