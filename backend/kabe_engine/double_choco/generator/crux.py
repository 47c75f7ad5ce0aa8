"""The parts of an expert puzzle that yield only to a what-if.

Such rooms are rare and costly to test, so they are sought first, while the draft is small. What the
easier tiers cannot solve on its own stays unsolved whatever is laid around it.
"""

from collections.abc import Iterator
from itertools import cycle

from kabe_engine.deadline import Deadline
from kabe_engine.double_choco.generator.builder import Builder
from kabe_engine.double_choco.generator.cluing import with_one_clue
from kabe_engine.double_choco.generator.draft import Draft
from kabe_engine.double_choco.generator.rehearsal import Rehearsal, review
from kabe_engine.double_choco.generator.style import Style
from kabe_engine.making import Workshop
from kabe_engine.path import LISTING_TIER, WHAT_IF

FEWEST_CELLS = 20
"""A smaller patch next to never needs a what-if."""
SEARCH_SPAN = 20
"""A search starts again once it has laid this many more cells, as each test then costs too much."""
TRIES_PER_TURN = 6
MOST_WHAT_IFS = 4
"""A room that still stands after so many is most likely ambiguous."""
CELLS_PER_CORNER = 70


def with_cruxes(draft: Draft, what_ifs: int, style: Style, workshop: Workshop) -> Draft:
    """The draft with patches in its corners that take this many what-ifs, or as many as had space."""
    grid = draft.grid
    last = grid.all.bit_count() - 1
    corners = [0, last, grid.width - 1, last - grid.width + 1]
    first = workshop.random.randrange(len(corners))
    corners = [corners[first ^ index] for index in range(len(corners))]
    for corner in cycle(corners[: max(1, last // CELLS_PER_CORNER)]):
        draft = _with_crux(draft, grid.bit(last - corner), style, workshop)
        steps, _ = review(draft, WHAT_IF.tier, workshop.deadline)
        if steps[WHAT_IF.tier] >= what_ifs or draft.hole.bit_count() < 2 * FEWEST_CELLS:
            break
    return draft


def _with_crux(draft: Draft, opposite: int, style: Style, workshop: Workshop) -> Draft:
    """Lay rooms far from the `opposite` corner until one of them needs a what-if."""
    grid = draft.grid
    fewest = min(FEWEST_CELLS, grid.all.bit_count() // 2)
    while True:
        builder, grown = Builder(LISTING_TIER, style, opposite, workshop), draft
        searched = 0
        while grown.hole and searched < SEARCH_SPAN:
            patch = grid.flood(grown.rooms[-1], grown.laid) if grown.rooms else 0
            before = grown.laid.bit_count()
            if patch.bit_count() >= fewest:
                if crux := next(_cruxes(builder, grown, workshop), None):
                    return crux
            grown = builder.turn(grown)
            if patch.bit_count() >= fewest:
                searched += abs(grown.laid.bit_count() - before)
            workshop.progress(draft.laid.bit_count() / grid.all.bit_count())


def _cruxes(builder: Builder, draft: Draft, workshop: Workshop) -> Iterator[Draft]:
    for trial in next(builder.proposals(draft).batches(strain=0))[:TRIES_PER_TURN]:
        count = _what_ifs(trial, workshop.deadline)
        if count is None and not trial.rooms[-1] & trial.clued:
            trial = next(with_one_clue(trial, workshop.random))
            count = _what_ifs(trial, workshop.deadline)
        if count:
            yield trial


def _what_ifs(draft: Draft, deadline: Deadline) -> int | None:
    """How many it takes to finish the newest room, or None if that fails."""
    room = draft.rooms[-1]
    rehearsal = Rehearsal(draft, draft.grid.flood(room, draft.laid), deadline)
    count = 0
    for tier in rehearsal.steps(room, WHAT_IF.tier):
        count += tier == WHAT_IF.tier
        if count > MOST_WHAT_IFS:
            return None
    return None if rehearsal.position.live & room else count
