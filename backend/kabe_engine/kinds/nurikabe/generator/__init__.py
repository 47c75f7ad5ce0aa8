"""The Nurikabe generator. It makes a solved board in some style, for the shared search to finish.

docs/contributor/generating-nurikabe.md explains the method.
"""

from collections.abc import Iterator

from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.generator.search import attempts, puzzles_from
from kabe_engine.generator.theme import Theme
from kabe_engine.kinds.nurikabe.generator.first_draft import first_draft
from kabe_engine.kinds.nurikabe.generator.ideas import random_style
from kabe_engine.kinds.nurikabe.generator.refusals import refusal
from kabe_engine.kinds.nurikabe.generator.tiny_boards import (
    MOST_CELLS_FOR_RANDOM_CLUES,
    random_symmetric_clues,
)
from kabe_engine.logic.technique import HARD_TIER
from kabe_rules import Puzzle
from kabe_rules.text.message import Message

__all__ = ["candidates", "refusal", "traits"]

DRAFTING_PROGRESS = 0.1
GIANT = 10
GIANT_LEAD = 1.5
"""A giant island has at least GIANT cells, and this many times as many as any other."""


def candidates(spec: PuzzleSpec, context: GeneratorContext) -> Iterator[Puzzle]:
    """Yield puzzles that should fit the spec, for as long as there are attempts."""
    is_just_symmetric = spec.theme == Theme(symmetry="turn")
    if is_just_symmetric and spec.area <= MOST_CELLS_FOR_RANDOM_CLUES and spec.tier >= HARD_TIER:
        yield from random_symmetric_clues(spec, context)
    for failures in attempts(spec):
        context.deadline.check()
        style = random_style(spec, failures, context.random)
        if draft := first_draft(style, context.part(0, DRAFTING_PROGRESS)):
            yield from puzzles_from(draft, spec, failures, context.part(DRAFTING_PROGRESS, 1))


def traits(puzzle: Puzzle) -> list[Message]:
    """Name a giant island, if the puzzle has one."""
    *others, largest = sorted(puzzle.clues)
    is_giant = largest >= max(GIANT, GIANT_LEAD * others[-1]) if others else False
    return [Message("trait.giant", size=largest)] if is_giant else []
