"""Laying rooms one by one, so that the techniques can find each among those laid before it."""

from collections.abc import Iterator
from itertools import islice

from kabe_engine.double_choco.generator.cluing import with_needed_clues, with_one_clue, with_spare_clue
from kabe_engine.double_choco.generator.draft import Draft
from kabe_engine.double_choco.generator.proposals import Proposals
from kabe_engine.double_choco.generator.rehearsal import newest_room_follows
from kabe_engine.double_choco.generator.style import Style
from kabe_engine.making import Workshop
from kabe_engine.path import LISTING_TIER

MARGIN = 2
TRIES_PER_BATCH = 6
LISTING_TRIES = 2
"""How many rooms in a turn are tried with the listing techniques, which cost a hundred times more."""
MOST_LISTING_CELLS = 200
"""On a larger board only some of the turns use them, or grading it and hinting at it would drag."""


class Builder:
    def __init__(
        self, tier: int, style: Style, openings: int, workshop: Workshop, margin: int = MARGIN
    ) -> None:
        """`openings` are the cells to be covered last: a player can start there."""
        self._tier = tier
        self._style = style
        self._openings = openings
        self._random = workshop.random
        self._workshop = workshop
        self._margin = margin
        self._most_laid = 0
        self._strain = 0
        """The rooms torn out since the draft was at its fullest. Standards drop as it rises."""

    def filled(self, draft: Draft) -> Draft:
        while draft.hole:
            draft = self.turn(draft)
            self._workshop.progress(draft.laid.bit_count() / draft.grid.all.bit_count())
        return draft

    def proposals(self, draft: Draft) -> Proposals:
        return Proposals(draft, self._openings, self._style, self._random)

    def turn(self, draft: Draft) -> Draft:
        """The draft with one room more or, if none will do, with one room fewer."""
        self._workshop.deadline.check()
        proposals = self.proposals(draft)
        grown = next(self._accepted(draft, proposals), None)
        if not grown:
            self._strain += 1
            return self._torn(draft, proposals)
        if grown.laid.bit_count() > self._most_laid:
            self._most_laid, self._strain = grown.laid.bit_count(), 0
        return grown

    def _accepted(self, draft: Draft, proposals: Proposals) -> Iterator[Draft]:
        style, rooms = self._style, len(draft.rooms)
        clueless = sum(not room & draft.clued for room in draft.rooms)
        spare = (draft.clued & draft.laid).bit_count() - (rooms - clueless)
        go_clueless = clueless < style.clueless * rooms + self._random.random() - 0.5
        go_spare = spare < style.spare_clues * rooms + self._strain / 8
        go_listing = (
            self._tier >= LISTING_TIER
            and self._random.randrange(draft.grid.all.bit_count()) < MOST_LISTING_CELLS
        )
        for batch in proposals.batches(self._strain):
            if self._tier == 1:
                yield from self._plainly_clued(batch, go_spare)
                continue
            best = batch[: TRIES_PER_BATCH + self._strain]
            if go_listing and batch:
                go_listing = False
                for trial in best[:LISTING_TRIES]:
                    if not go_clueless:
                        trial = next(with_one_clue(trial, self._random))
                    go_clueless = False
                    if newest_room_follows(trial, LISTING_TIER, self._margin, self._workshop.deadline):
                        yield trial
            if go_clueless:
                yield from filter(self._follows, best)
            for trial in best:
                yield from filter(self._follows, self._clued(trial, go_spare))

    def _clued(self, trial: Draft, go_spare: bool) -> Iterator[Draft]:
        options = list(with_one_clue(trial, self._random))
        yield from options
        if go_spare or trial.clued & trial.rooms[-1]:
            yield with_spare_clue(options[0], self._random)

    def _plainly_clued(self, batch: list[Draft], go_spare: bool) -> Iterator[Draft]:
        most = 1 + go_spare + self._strain // 4
        for trial in batch:
            if clued := with_needed_clues(trial, most, self._follows, self._random):
                yield clued

    def _follows(self, draft: Draft) -> bool:
        return newest_room_follows(
            draft, min(self._tier, LISTING_TIER - 1), self._margin, self._workshop.deadline
        )

    def _torn(self, draft: Draft, proposals: Proposals) -> Draft:
        """The draft without a room near the trouble. Under strain the cause may lie further off."""
        grid, near = draft.grid, proposals.anchor
        for _ in range(1 + self._strain // 2):
            near = grid.grow(near) & proposals.hole
        rooms = list(draft.rooms_at(grid.grow(near)))
        return draft.without(self._random.choice(rooms)) if rooms else draft
