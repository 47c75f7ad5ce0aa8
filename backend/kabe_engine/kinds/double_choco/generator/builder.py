"""Laying rooms one by one, so that the techniques can find each among those laid before it."""

from collections import deque
from functools import cache

from kabe_engine.generator.protocol import Workshop
from kabe_engine.kinds.double_choco.generator.cluing import Cluing
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.proposals import Proposals
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.generator.trial_solve import MARGINS, newest_room_follows

STRAIN_TO_TEAR_ANYTHING = 24
REMEMBERED_TEARS = 4


class Builder:
    def __init__(self, style: Style, opening: int, workshop: Workshop, margin: int = MARGINS[0]) -> None:
        """`opening` is the cell to be covered last, and so where a player can start."""
        self._style = style
        self._opening = opening
        self._workshop = workshop
        self._margin = margin
        self._most_laid = 0
        self._strain = 0
        """The turns that have failed since the draft was at its fullest. Standards drop as it rises."""
        self._torn_out: deque[int] = deque(maxlen=REMEMBERED_TEARS)
        """The last rooms torn out. They follow so readily that they would be laid again and again."""

    def filled(self, draft: Draft) -> Draft:
        while draft.hole:
            draft = self.turn(draft)
        return draft

    def proposals(self, draft: Draft) -> Proposals:
        return Proposals(draft, self._opening, self._style, self._workshop.random)

    def turn(self, draft: Draft) -> Draft:
        """The draft with one room more or, if none will do, with one room fewer."""
        self._workshop.deadline.check()
        self._workshop.progress(draft.progress)
        proposals = self.proposals(draft)
        cluing = Cluing(draft, self._style, self._strain, cache(self._follows), self._workshop.random)
        for batch in proposals.batches(self._strain):
            fresh = [trial for trial in batch if trial.rooms[-1] not in self._torn_out]
            if grown := next(cluing.solvable(fresh), None):
                if grown.laid.bit_count() > self._most_laid:
                    self._most_laid, self._strain = grown.laid.bit_count(), 0
                return grown
        self._strain += 1
        return self._torn(draft, proposals.anchor)

    def _follows(self, draft: Draft, tier: int) -> bool:
        return newest_room_follows(draft, tier, self._margin, self._workshop.deadline)

    def _torn(self, draft: Draft, anchor: int) -> Draft:
        """The draft without a room near the anchor. Under strain the trouble may lie further off."""
        near = anchor
        for _ in range(1 + self._strain // 2):
            near = draft.grid.grow(near) & draft.hole
        spared = draft.crux if self._strain < STRAIN_TO_TEAR_ANYTHING else 0
        rooms = list(draft.rooms_at(draft.grid.grow(near) & ~spared))
        if not rooms:
            return draft
        room = self._workshop.random.choice(rooms)
        self._torn_out.append(room)
        return draft.without(room)
