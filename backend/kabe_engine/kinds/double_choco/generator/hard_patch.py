"""The patches of an expert puzzle that yield only to what-ifs.

Such a patch is rare and costly to test, so it is laid first, on its own. What the easier tiers cannot
solve on its own stays unsolved, whatever is laid around it.
"""

from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.protocol import Workshop
from kabe_engine.kinds.double_choco.generator.builder import Builder
from kabe_engine.kinds.double_choco.generator.cluing import with_one_clue
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import CRUX
from kabe_engine.kinds.double_choco.generator.trial_solve import Rehearsal
from kabe_engine.kinds.double_choco.techniques import TECHNIQUES
from kabe_engine.logic.solve_path import WHAT_IF
from kabe_engine.logic.technique import LISTING_TIER

WHAT_IFS_PER_PATCH = 2
MOST_WHAT_IFS = 5
"""A patch that still stands after so many is most likely ambiguous."""
FEWEST_CELLS = 16
"""A smaller patch next to never needs a what-if, and is laid in the usual way."""
MOST_CELLS = 56
"""Beyond this each test costs so much that it is quicker to start again."""
MOST_TURNS = 30
TRIES_PER_TURN = 4


class Struggle(NamedTuple):
    """How hard a room is to find. Harder ones compare greater."""

    what_ifs: int
    effort: int


def with_crux(draft: Draft, what_ifs: int, workshop: Workshop) -> Draft:
    """The draft with patches that take this many what-ifs, in one corner or in two opposite ones."""
    width = draft.grid.width
    corner = draft.grid.bit(workshop.random.choice((0, width - 1, draft.area - width, draft.area - 1)))
    while what_ifs > 0:
        if grown := _with_patch(draft, corner, min(what_ifs, WHAT_IFS_PER_PATCH), workshop):
            draft, corner = grown.as_crux(), draft.turned(corner)
            what_ifs -= WHAT_IFS_PER_PATCH
    return draft


def _with_patch(draft: Draft, corner: int, what_ifs: int, workshop: Workshop) -> Draft | None:
    """Grow a patch from the corner, always by the hardest room, until it takes this many what-ifs."""
    builder = Builder(CRUX, draft.turned(corner), workshop)
    for _ in range(MOST_TURNS):
        cells = (draft.laid & ~draft.crux).bit_count()
        if not draft.hole or cells >= MOST_CELLS:
            break
        workshop.progress(draft.progress)
        is_large = cells >= min(FEWEST_CELLS, draft.area // 3)
        batch = next(builder.proposals(draft).batches(strain=0)) if is_large else []
        solvable = {}
        for bare in batch[:TRIES_PER_TURN]:
            trial = with_one_clue(bare, workshop.random)[0]
            if struggle := _struggle(trial, workshop.deadline):
                if struggle.what_ifs >= what_ifs:
                    return trial
                solvable[struggle] = trial
        draft = solvable[max(solvable)] if solvable else builder.turn(draft)
    return None


def _struggle(draft: Draft, deadline: Deadline) -> Struggle | None:
    """What it takes to find the newest room in its patch, or None if the techniques cannot."""
    room = draft.rooms[-1]
    patch = draft.grid.flood(room, draft.laid)
    rehearsal = Rehearsal(draft, patch, deadline)
    # A late row of the table, with much of the patch still open, is the nearest thing to a what-if.
    effort = sum(
        rehearsal.unfinished.bit_count() << TECHNIQUES.index(technique)
        for technique in rehearsal.steps(room, LISTING_TIER)
    )
    if not rehearsal.unfinished & room:
        return Struggle(0, effort)
    what_ifs = 0
    for technique in rehearsal.steps(patch, WHAT_IF.tier):
        what_ifs += technique.tier == WHAT_IF.tier
        if what_ifs > MOST_WHAT_IFS:
            break
    return None if rehearsal.unfinished else Struggle(what_ifs, effort)
