"""Making Nurikabe: lay out a solved board, then repair it where reasoning stalls."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from kabe_engine.generator.protocol import Order, Workshop
from kabe_engine.kinds.nurikabe.generator.first_draft import draft
from kabe_engine.kinds.nurikabe.generator.repair import Goal, repaired
from kabe_engine.kinds.nurikabe.generator.style import Style, draw_style
from kabe_engine.logic.solve_path import WHAT_IF
from kabe_engine.logic.technique import LISTING_TIER
from kabe_rules import Puzzle

__all__ = ["candidates", "refusal"]

ROUNDS_AT_10X10 = {1: 0, 2: 5, 3: 4, 4: 4, 5: 2}
"""How often a puzzle must need its tier. It grows with the side of the board."""
LEFT_FOR_LISTING = 85
"""Listing shapes is slow on a wide open board, so easier tiers must first get it down to this many cells."""
WHAT_IF_CELL_COST = 10
"""What-ifs are slow, most of all when they fail. So once the board is finished, it must stay finished."""
DRAFTING_PROGRESS = 0.05


def refusal(order: Order) -> str | None:
    if order.tier == WHAT_IF.tier and order.width == order.height == 4:
        return (
            "4x4 is too small for an expert Nurikabe: only a few freak boards of that size need a what-if; "
            "choose a larger board or a lower level"
        )
    return None


def candidates(order: Order, workshop: Workshop) -> Iterator[Puzzle]:
    for failures in count():
        if puzzle := _attempt(order, failures, workshop):
            yield puzzle


def _attempt(order: Order, failures: int, workshop: Workshop) -> Puzzle | None:
    style = draw_style(order, failures, workshop.random)
    layout = draft(order, style, _reporting(workshop, 0, DRAFTING_PROGRESS))
    goals = _goals(order.tier, layout.side, style, failures)
    share = (1 - DRAFTING_PROGRESS) / len(goals)
    for index, goal in enumerate(goals):
        better = repaired(layout, goal, _reporting(workshop, DRAFTING_PROGRESS + index * share, share))
        if not better:
            return None
        layout = better
    return layout.puzzle()


def _goals(tier: int, side: int, style: Style, failures: int) -> list[Goal]:
    """Cheap tiers do most of the repairs before a costly one is let in."""
    goals = []
    if tier >= LISTING_TIER:
        goals.append(Goal(style, LISTING_TIER - 1, leftover=LEFT_FOR_LISTING))
    rounds = max(1, ROUNDS_AT_10X10[tier] * side // 10 - failures // 2)
    if tier < WHAT_IF.tier:
        return [*goals, Goal(style, tier, rounds)]
    return [*goals, Goal(style, LISTING_TIER), Goal(style, tier, rounds, cell_cost=WHAT_IF_CELL_COST)]


def _reporting(workshop: Workshop, start: float, share: float) -> Workshop:
    """The workshop for one part of an attempt."""
    return replace(workshop, progress=lambda done: workshop.progress(start + share * done))
