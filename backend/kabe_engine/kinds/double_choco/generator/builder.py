"""Placing rooms one by one, so that the techniques can find each among those placed before it."""

import math
from collections import deque
from functools import cache

from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator.cluing import ClueChooser
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.proposals import Proposals
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.generator.trial_solve import MARGINS, newest_room_tier
from kabe_engine.logic.technique import HARD_TIER

RELAXATION_TO_REMOVE_ANY_ROOM = 24
REMEMBERED_REMOVALS = 4
MOST_RELAXATION_FOR_PROOFS = 2
"""A builder that is stuck tries many rooms, so it cannot afford to try them with proofs."""
PROOF_LEAD = 1.5
"""Rooms that need a proof are sought this much ahead of their share, because many tries fail."""


class Builder:
    """A builder fills a draft with rooms, and takes one out again whenever no new room will do."""

    def __init__(
        self, style: Style, start_cell: int, context: GeneratorContext, margin: int = MARGINS[0]
    ) -> None:
        """`start_cell` is the cell to be covered last, and so where a player can start."""
        self._style = style
        self._start_cell = start_cell
        self._context = context
        self._margin = margin
        self._most_placed = 0
        self._relaxation = 0
        """How often no room would do since the draft was at its fullest.

        As it rises, smaller rooms and more clues are allowed, until the builder is past the trouble.
        """
        self._removed: deque[int] = deque(maxlen=REMEMBERED_REMOVALS)
        """The rooms that were removed last. They fit so readily that they would be placed again and again."""
        self._proved: set[int] = set()
        """The rooms that were found only with a proof."""

    def filled(self, draft: Draft) -> Draft:
        """Return the draft with every cell covered by a room."""
        while draft.empty:
            draft = self.add_or_remove_room(draft)
        return draft

    def proposals(self, draft: Draft) -> Proposals:
        return Proposals(draft, self._start_cell, self._style, self._context.random)

    def add_or_remove_room(self, draft: Draft) -> Draft:
        """Return the draft with one room more or, if none will do, with one room fewer."""
        self._context.deadline.check()
        self._context.progress(draft.progress)
        proposals = self.proposals(draft)
        chooser = ClueChooser(
            draft,
            self._style,
            self._relaxation,
            cache(self._follows),
            self._context.random,
            self._wants_proof(draft),
        )
        for batch in proposals.batches(self._relaxation):
            fresh = [trial for trial in batch if trial.rooms[-1] not in self._removed]
            if grown := next(chooser.solvable(fresh), None):
                if grown.placed.bit_count() > self._most_placed:
                    self._most_placed, self._relaxation = grown.placed.bit_count(), 0
                return grown
        self._relaxation += 1
        return self._without_nearby_room(draft, proposals.anchor)

    def _follows(self, draft: Draft, tier: int) -> bool:
        used = newest_room_tier(draft, tier, self._margin, self._context.deadline)
        if used == HARD_TIER:
            self._proved.add(draft.rooms[-1])
        return used is not None

    def _wants_proof(self, draft: Draft) -> bool:
        """Tell whether too few rooms need a proof, for as much of the board as is filled."""
        if self._relaxation > MOST_RELAXATION_FOR_PROOFS:
            return False
        proved = len(self._proved.intersection(draft.rooms))
        return proved < self._style.proved_rooms * math.sqrt(draft.area) * min(1, PROOF_LEAD * draft.progress)

    def _without_nearby_room(self, draft: Draft, anchor: int) -> Draft:
        """Remove a room near the anchor. The longer the builder is stuck, the further off it may lie."""
        near = anchor
        for _ in range(1 + self._relaxation // 2):
            near = draft.grid.grow(near) & draft.empty
        spared = draft.hard_patch if self._relaxation < RELAXATION_TO_REMOVE_ANY_ROOM else 0
        rooms = list(draft.rooms_at(draft.grid.grow(near) & ~spared))
        if not rooms:
            return draft
        room = self._context.random.choice(rooms)
        self._removed.append(room)
        return draft.without(room)
