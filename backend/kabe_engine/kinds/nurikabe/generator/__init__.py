"""The Nurikabe generator. It makes a solved board, and then edits it wherever the techniques get stuck.

docs/contributor/generating-nurikabe.md explains the method.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.kinds.nurikabe.generator.first_draft import first_draft
from kabe_engine.kinds.nurikabe.generator.hardening import hardened
from kabe_engine.kinds.nurikabe.generator.repair import Goal, repaired
from kabe_engine.kinds.nurikabe.generator.style import random_style
from kabe_engine.kinds.nurikabe.generator.tiny_boards import MOST_TINY_CELLS, random_symmetric_clues
from kabe_engine.logic.proof import EXPERT_TIER
from kabe_engine.logic.technique import HARD_TIER, MEDIUM_TIER
from kabe_rules import Puzzle
from kabe_rules.text.message import Message

__all__ = ["candidates", "refusal"]

ROUNDS_AT_10X10 = {1: 0, 2: 5, 3: 4, 4: 4, 5: 0}
"""By tier, how often a 10x10 puzzle must need that tier. The number grows with the side of the board."""
DRAFTING_PROGRESS = 0.05
REPAIRING_PROGRESS = 0.5
"""For a puzzle that needs proofs, repairs take the progress this far, and hardening does the rest."""


def refusal(spec: PuzzleSpec) -> Message | None:
    """Say why no such puzzle can be made, or return None if one can."""
    if spec.tier == EXPERT_TIER and spec.width == spec.height == 4:
        return Message("generate.nurikabe.too-small-for-expert")
    return None


def candidates(spec: PuzzleSpec, context: GeneratorContext) -> Iterator[Puzzle]:
    """Yield puzzles that should fit the spec, without end."""
    if spec.symmetric and spec.tier >= HARD_TIER and spec.width * spec.height <= MOST_TINY_CELLS:
        yield from random_symmetric_clues(spec, context)
    for failures in count():
        yield from _attempt(spec, failures, context)


def _attempt(spec: PuzzleSpec, failures: int, context: GeneratorContext) -> Iterator[Puzzle]:
    """Make one draft, repair it, and harden it if it is to need proofs. Yields nothing if that is stuck."""
    style = random_style(spec, failures, context.random)
    draft = first_draft(spec, style, _for_part(context, 0, DRAFTING_PROGRESS))
    rounds = max(1, ROUNDS_AT_10X10[spec.tier] * draft.side // 10 - failures // 2)
    goal = Goal(style, spec.tier, rounds)
    if spec.tier < HARD_TIER:
        if finished := repaired(draft, goal, _for_part(context, DRAFTING_PROGRESS, 1)):
            yield finished.puzzle()
    elif plain := repaired(
        draft, Goal(style, MEDIUM_TIER), _for_part(context, DRAFTING_PROGRESS, REPAIRING_PROGRESS)
    ):
        yield from hardened(plain, goal, _for_part(context, REPAIRING_PROGRESS, 1))


def _for_part(context: GeneratorContext, start: float, end: float) -> GeneratorContext:
    """Return a context for one part of an attempt, whose progress runs from `start` to `end`."""
    return replace(context, progress=lambda done: context.progress(start + (end - start) * done))
