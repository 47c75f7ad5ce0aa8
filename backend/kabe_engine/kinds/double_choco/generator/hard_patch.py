"""The hard patches of an expert puzzle: groups of rooms that only the techniques of tier 5 can solve.

Such a patch is rare and costly to test, so it is placed first, on its own. What the easier tiers cannot solve
on its own stays unsolved, whatever is placed round it. An *expert step* is a use of a tier 5 technique.
"""

from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator.builder import Builder
from kabe_engine.kinds.double_choco.generator.cluing import with_one_clue
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import HARD_PATCH
from kabe_engine.kinds.double_choco.generator.trial_solve import TrialSolve
from kabe_engine.logic.proof import EXPERT_TIER
from kabe_engine.logic.technique import HARD_TIER

EXPERT_STEPS_PER_PATCH = 1
MOST_EXPERT_STEPS = 5
"""A patch that is still unsolved after this many is most likely ambiguous."""
FEWEST_CELLS = 16
"""A smaller patch almost never needs an expert step, so its rooms are placed in the usual way."""
MOST_CELLS = 56
"""Beyond this each test costs so much that it is quicker to start again."""
MOST_CHANGES = 30
TRIES_PER_CHANGE = 4


class PatchDifficulty(NamedTuple):
    """How hard a patch's newest room is to find. Harder ones compare greater."""

    expert_steps: int
    effort: int
    """The work of the lower tiers. A step counts more the harder its technique and the more is unfinished."""


def with_hard_patches(draft: Draft, expert_steps: int, context: GeneratorContext) -> Draft:
    """Add patches that take this many expert steps, in one corner or in two opposite ones."""
    width = draft.grid.width
    corner = draft.grid.bit(context.random.choice((0, width - 1, draft.area - width, draft.area - 1)))
    while expert_steps > 0:
        if grown := _with_patch(draft, corner, min(expert_steps, EXPERT_STEPS_PER_PATCH), context):
            draft, corner = grown.as_hard_patch(), draft.opposite(corner)
            expert_steps -= EXPERT_STEPS_PER_PATCH
    return draft


def _with_patch(draft: Draft, corner: int, expert_steps: int, context: GeneratorContext) -> Draft | None:
    """Grow a patch from the corner, always by the hardest room, until it takes this many expert steps.

    Returns None if the patch gets too large first.
    """
    builder = Builder(HARD_PATCH, draft.opposite(corner), context)
    for _ in range(MOST_CHANGES):
        cells = (draft.placed & ~draft.hard_patches).bit_count()
        if not draft.empty or cells >= MOST_CELLS:
            break
        context.progress(draft.progress)
        is_large = cells >= min(FEWEST_CELLS, draft.area // 3)
        batch = next(builder.proposals(draft).batches(relaxation=0)) if is_large else []
        solvable = {}
        for unclued_draft in batch[:TRIES_PER_CHANGE]:
            trial = with_one_clue(unclued_draft, context.random)[0]
            if difficulty := _difficulty(trial, context.deadline):
                if difficulty.expert_steps >= expert_steps:
                    return trial
                solvable[difficulty] = trial
        draft = solvable[max(solvable)] if solvable else builder.add_or_remove_room(draft)
    return None


def _difficulty(draft: Draft, deadline: Deadline) -> PatchDifficulty | None:
    """Measure what it takes to find the newest room in its patch. Returns None if the techniques cannot."""
    room = draft.rooms[-1]
    patch = draft.grid.flood(room, draft.placed)
    trial_solve = TrialSolve(draft, patch, deadline)
    # A hard technique, used while much of the patch is unfinished, is the nearest thing to an expert step.
    effort = sum(trial_solve.unfinished.bit_count() << tier for tier in trial_solve.steps(room, HARD_TIER))
    if not trial_solve.unfinished & room:
        return PatchDifficulty(0, effort)
    expert_steps = 0
    for tier in trial_solve.steps(patch, EXPERT_TIER):
        expert_steps += tier == EXPERT_TIER
        if expert_steps > MOST_EXPERT_STEPS:
            break
    return None if trial_solve.unfinished else PatchDifficulty(expert_steps, effort)
