"""Choosing a draft's clues: first more than enough, and then as few as its style asks for."""

from dataclasses import replace

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.clue_plan import random_cell, rim_of
from kabe_engine.generator.deduction_log import deduce
from kabe_engine.generator.easing import eased
from kabe_engine.generator.goal import Goal
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator.draft import Draft

BATCHES = (6, 24)
"""Clues are dropped in two passes, of so many batches. Each batch costs a solve of the whole board."""
RIM_LIKING = 0.3
"""Clues on the rim are dropped this much later, on a scale where chance adds up to 1."""


def clued(draft: Draft, tier: int, context: GeneratorContext) -> Draft | None:
    """Give clues with which techniques up to `tier` finish the draft. Returns None if none were found."""
    style, area = draft.style, draft.grid.all.bit_count()
    generous = _with_many_clues(replace(draft, style=replace(style, most_clues=area)), tier, context)
    for log, is_met in eased(generous, Goal(tier, tolerance=area), context.part(0, 0.5)):
        if is_met:
            thin = replace(log.draft, style=style)
            for start, batches in enumerate(BATCHES):
                thin = _thinned(thin, tier, batches, context.part(0.5 + start / 4, 0.75 + start / 4))
            # The search that follows should try to do with a few clues fewer, and no more than that.
            most = max(style.most_clues, thin.clued.bit_count() * 7 // 8)
            return replace(thin, style=replace(style, most_clues=most))
    return None


def _with_many_clues(draft: Draft, tier: int, context: GeneratorContext) -> Draft:
    """Clue each half once. The first tier relies on clues side by side, so it gets one on every cell."""
    if tier == 1:
        return draft.with_clues(draft.sites)
    rim = rim_of(draft.grid, draft.grid.all)
    for room in draft.rooms:
        for half in (room & draft.gray, room & ~draft.gray):
            if (cells := half & draft.sites) and not half & draft.clued:
                on_rim = cells & rim if context.random.random() < RIM_LIKING else 0
                draft = draft.with_clues(random_cell(on_rim or cells, context.random))
    return draft


def _thinned(draft: Draft, tier: int, batches: int, context: GeneratorContext) -> Draft:
    """Drop clues in batches, until the draft has as few as its style asks for or all have been tried."""
    plan, random = draft.style.plan, context.random
    rim = rim_of(draft.grid, draft.grid.all)
    untried = [cell for cell in single_bits(draft.clued & ~plan.pinned) if cell == min(plan.images[cell])]
    untried.sort(key=lambda cell: random.random() - RIM_LIKING * bool(cell & rim))
    total = len(untried)
    while untried and draft.clued.bit_count() > draft.style.most_clues:
        context.progress(1 - len(untried) / total)
        batch = [untried.pop() for _ in range(min(len(untried), 1 + total // batches))]
        draft = _without_spare(draft, batch, tier, context)
    return draft


def _without_spare(draft: Draft, batch: list[int], tier: int, context: GeneratorContext) -> Draft:
    """Drop a batch of clues, and put one back each time that the techniques get stuck.

    A further clue spoils no deduction, so the solve goes on from where it stopped.
    """
    log = deduce(draft.without_clues(sum(batch)), tier, context.deadline)
    while log.undecided and batch:
        unfinished = draft.style.plan.with_images(log.undecided)
        started = draft.grid.grow(log.draft.cells_at(draft.grid.edges ^ log.position.undecided))
        needed = max(batch, key=lambda cell: (bool(cell & unfinished), bool(cell & started)))
        batch.remove(needed)
        if batch:
            log = deduce(draft.without_clues(sum(batch)), tier, context.deadline, log.rounds)
    return draft.without_clues(sum(batch))
