"""Choosing a draft's clues: first enough, and then as few as its style asks for."""

from dataclasses import replace
from itertools import islice
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.clue_plan import corners_of, random_cell, rim_of
from kabe_engine.generator.deduction_log import deduce
from kabe_engine.generator.easing import eased
from kabe_engine.generator.goal import Goal
from kabe_engine.generator.limits import without
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator import measures
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.ideas import BEGINNER_LIMITS

BATCHES = (10, 20)
"""A pass drops clues in so many batches, each at the cost of a solve. Only crowded drafts need the first."""
SPARING_BATCHES = 3
SPARE_FIRST_CLUES = 2
MOST_CELLS_FOR_SPARING = 150
"""On a larger board, or round an expert's patch, every room starts with a clue, and few limits are kept."""
CHIEF_MEASURES = (measures.clues, measures.rooms, measures.boundary, *BEGINNER_LIMITS)
CORNER_CHANCE = 0.45
FAR_END_CHANCE = 0.7
RIM_LIKING = 0.3
"""Clues on the rim are dropped this much later, on a scale where chance adds up to 1."""


def clued(draft: Draft, tier: int, context: GeneratorContext, crowded: bool = False) -> Draft | None:
    """Give clues with which techniques up to `tier` finish the draft. Returns None if none were found.

    If `crowded`, it starts from a clue on every cell, which is slower and surer.
    """
    style = draft.style
    generous = _crowded(draft) if crowded else _with_first_clues(draft, context.random)
    if not _is_sparing(draft):
        limits = {each: limit for each, limit in style.limits.items() if each in CHIEF_MEASURES}
        generous = replace(generous, style=replace(style, limits=limits))
    generous = _allowing(generous, generous.clued.bit_count())
    goal = Goal(tier, tolerance=generous.faults() + draft.grid.all.bit_count())
    for log, is_met in eased(generous, goal, context.part(0, 0.5)):
        if is_met:
            thin = replace(log.draft, style=style)
            for batches in BATCHES[not crowded :]:
                thin = _thinned(thin, tier, batches, context.part(0.5, 1))
            thin = _with_rooms_for_fewer_clues(thin, tier, context)
            return _allowing(thin, thin.clued.bit_count())
    return None


def _with_rooms_for_fewer_clues(draft: Draft, tier: int, context: GeneratorContext) -> Draft:
    """Edit a solvable draft for a while if it still has too many clues, and return the best one met."""
    for log, _ in islice(eased(draft, Goal(tier, tolerance=0), context), SPARING_BATCHES):
        if not (log.undecided or log.draft.misfit()) and log.draft.faults() < draft.faults():
            draft = log.draft
        if draft.clued.bit_count() <= draft.style.most_clues:
            break
    return draft


def _allowing(draft: Draft, clues: int) -> Draft:
    return replace(draft, style=draft.style.with_most_clues(max(draft.style.most_clues, clues)))


def _is_sparing(draft: Draft) -> bool:
    return draft.grid.all.bit_count() <= MOST_CELLS_FOR_SPARING and not draft.patch


def _crowded(draft: Draft) -> Draft:
    """Clue every cell, and lift the limits on how the clues stand."""
    limits = without(draft.style.limits, measures.repeated_clues, measures.scatter)
    return replace(draft.with_clues(draft.sites), style=replace(draft.style, limits=limits))


def _with_first_clues(draft: Draft, random: Random) -> Draft:
    """Clue the largest rooms once each, until the style has enough. The search makes the rooms suit them."""
    plan = draft.style.plan
    for room in sorted(draft.rooms, key=int.bit_count, reverse=True):
        if _is_sparing(draft) and draft.clued.bit_count() >= draft.style.most_clues + SPARE_FIRST_CLUES:
            break
        if (cells := room & draft.sites) and not room & draft.clued:
            # Under symmetry, a clue's images should fall in rooms that need one too.
            cells = cells & ~plan.with_images(sum(draft.rooms_at(draft.clued))) or cells
            draft = draft.with_clues(random_cell(_liked_cells(draft, room, cells, random), random))
    return draft


def _liked_cells(draft: Draft, room: int, cells: int, random: Random) -> int:
    """Often narrow a room's cells to those that setters like: in a corner, or far from the other half."""
    grid = draft.grid
    if cells & corners_of(grid) and random.random() < CORNER_CHANCE:
        return cells & corners_of(grid)
    if random.random() < FAR_END_CHANCE:
        near = grid.ends(grid.inside(room) & grid.around(draft.gray))
        while cells & ~near:
            cells, near = cells & ~near, grid.grow(near) & room
    return cells


def _thinned(draft: Draft, tier: int, batches: int, context: GeneratorContext) -> Draft:
    """Drop clues, those of small rooms first, until the style has few enough or all have been tried."""
    plan, random = draft.style.plan, context.random
    rim = rim_of(draft.grid, draft.grid.all)
    untried = [cell for cell in single_bits(draft.clued & ~plan.pinned) if cell == min(plan.images[cell])]
    untried.sort(
        key=lambda cell: (
            random.random()
            - RIM_LIKING * bool(cell & rim)
            + 2 / (room := draft.rooms_at(cell)[0]).bit_count()
            + (room & draft.clued != cell) / 2
        )
    )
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
