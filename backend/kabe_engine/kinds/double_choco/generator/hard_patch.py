"""The hard patch of an expert puzzle: a group of rooms that only an expert's proof can solve.

Such a patch is rare and costly to test, so it is placed first, on its own. What smaller proofs cannot solve
on its own stays unsolved, whatever is placed round it.
"""

from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator.builder import Builder
from kabe_engine.kinds.double_choco.generator.cluing import with_one_clue
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import HARD_PATCH
from kabe_engine.kinds.double_choco.generator.trial_solve import TrialSolve
from kabe_engine.logic.proof import EXPERT_TIER, LARGEST_HARD_PROOF

MOST_PROOFS = 9
"""A room that is not found after this many is ambiguous, or else tedious."""
FEWEST_CELLS = 12
"""A smaller patch almost never needs an expert's proof, so its rooms are placed in the usual way."""
MOST_CELLS = 30
"""Beyond this each test costs so much that it is quicker to start again."""
MOST_CHANGES = 30
TRIES_PER_CHANGE = 4


class PatchDifficulty(NamedTuple):
    """How hard a patch's newest room is to find. Harder ones compare greater."""

    hardest: int
    """The size of the largest proof."""
    effort: int
    """A step counts more the higher its tier and the more is unfinished."""


def with_hard_patch(draft: Draft, context: GeneratorContext) -> Draft:
    """Put a hard patch in a corner of an empty draft."""
    width = draft.grid.width
    corner = draft.grid.bit(context.random.choice((0, width - 1, draft.area - width, draft.area - 1)))
    while not (grown := _grown_patch(draft, corner, context)):
        pass
    return grown.as_hard_patch()


def _grown_patch(draft: Draft, corner: int, context: GeneratorContext) -> Draft | None:
    """Grow a patch from the corner, always by the hardest room, until it needs an expert's proof.

    Returns None if the patch gets too large first.
    """
    builder = Builder(HARD_PATCH, draft.opposite(corner), context)
    for _ in range(MOST_CHANGES):
        cells = draft.placed.bit_count()
        if not draft.empty or cells >= MOST_CELLS:
            break
        context.progress(draft.progress)
        is_large = cells >= min(FEWEST_CELLS, draft.area // 3)
        batch = next(builder.proposals(draft).batches(relaxation=0)) if is_large else []
        solvable = {}
        for unclued_draft in batch[:TRIES_PER_CHANGE]:
            trial = with_one_clue(unclued_draft, context.random)[0]
            if difficulty := _difficulty(trial, context.deadline):
                if difficulty.hardest > LARGEST_HARD_PROOF:
                    return trial
                solvable[difficulty] = trial
        draft = solvable[max(solvable)] if solvable else builder.add_or_remove_room(draft)
    return None


def _difficulty(draft: Draft, deadline: Deadline) -> PatchDifficulty | None:
    """Measure what it takes to find the newest room. Returns None if small proofs cannot find it."""
    room = draft.rooms[-1]
    trial_solve = TrialSolve(draft, draft.placed, deadline, MOST_PROOFS, enough=LARGEST_HARD_PROOF)
    effort = sum(trial_solve.unfinished.bit_count() << tier for tier in trial_solve.steps(room, EXPERT_TIER))
    if trial_solve.unfinished & room:
        return None
    return PatchDifficulty(max(trial_solve.proof_sizes, default=1), effort)
