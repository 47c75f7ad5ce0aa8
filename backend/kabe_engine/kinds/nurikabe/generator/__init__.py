"""The Nurikabe generator. It makes a solved board, and then edits it wherever the techniques get stuck.

docs/contributor/generating-nurikabe.md explains the method.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.kinds.nurikabe.generator.first_draft import first_draft
from kabe_engine.kinds.nurikabe.generator.repair import Goal, repaired
from kabe_engine.kinds.nurikabe.generator.style import Style, random_style
from kabe_engine.kinds.nurikabe.generator.tiny_boards import MOST_TINY_CELLS, random_symmetric_clues
from kabe_engine.logic.proof import EXPERT_TIER
from kabe_engine.logic.technique import HARD_TIER
from kabe_rules import Puzzle
from kabe_rules.text.message import Message

__all__ = ["candidates", "refusal"]

ROUNDS_AT_10X10 = {1: 0, 2: 5, 3: 4, 4: 4, 5: 1}
"""By tier, how often a 10x10 puzzle must need that tier. The number grows with the side of the board."""
LEFT_FOR_LISTING = 40
"""Listing shapes is slow on a wide open board, so easier tiers must first get it down to this many cells."""
WHAT_IF_CELL_COST = 10
"""The cost of an undecided cell while what-ifs are sought.

What-ifs are slow, most of all when they fail, so the cost is high enough to keep a finished board finished.
"""
DRAFTING_PROGRESS = 0.05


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
        if puzzle := _attempt(spec, failures, context):
            yield puzzle


def _attempt(spec: PuzzleSpec, failures: int, context: GeneratorContext) -> Puzzle | None:
    """Make one draft and repair it. Returns None if the repair gets stuck."""
    style = random_style(spec, failures, context.random)
    draft = first_draft(spec, style, _for_part(context, 0, DRAFTING_PROGRESS))
    goals = _goals(spec.tier, draft.side, style, failures)
    share = (1 - DRAFTING_PROGRESS) / len(goals)
    for index, goal in enumerate(goals):
        better = repaired(draft, goal, _for_part(context, DRAFTING_PROGRESS + index * share, share))
        if not better:
            return None
        draft = better
    return draft.puzzle()


def _goals(tier: int, side: int, style: Style, failures: int) -> list[Goal]:
    """List the goals to reach in turn, so that cheap tiers do most repairs before a costly one is used."""
    goals = []
    if tier >= HARD_TIER:
        goals.append(Goal(style, HARD_TIER - 1, most_undecided=LEFT_FOR_LISTING))
    rounds = max(1, ROUNDS_AT_10X10[tier] * side // 10 - failures // 2)
    if tier < EXPERT_TIER:
        return [*goals, Goal(style, tier, rounds)]
    return [*goals, Goal(style, HARD_TIER), Goal(style, tier, rounds, cell_cost=WHAT_IF_CELL_COST)]


def _for_part(context: GeneratorContext, start: float, share: float) -> GeneratorContext:
    """Return a context for one part of an attempt, whose progress runs from `start` to `start + share`."""
    return replace(context, progress=lambda done: context.progress(start + share * done))
