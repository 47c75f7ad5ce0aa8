"""Choosing a new room, and its clues, so that the techniques can find it with few of them."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.logic.technique import HARD_TIER

TRIES_PER_BATCH = 6
PROOF_TRIES = 3
"""How many proposed rooms are tried with proofs, which cost far more than plain techniques."""
RELAXATION_PER_CLUE = 4
"""A room may bring one more clue each time that the builder's relaxation rises by this much."""

FollowsTest = Callable[[Draft, int], bool]
"""Such a test tells whether the techniques up to a tier can find the draft's newest room."""


def with_one_clue(draft: Draft, random: Random) -> list[Draft]:
    """List two drafts in random order, each with a clue in one half of the newest room.

    If symmetry has already given that room a clue, list only the draft as it is.
    """
    room = draft.rooms[-1]
    if room & draft.clued:
        return [draft]
    halves = random.sample([room & draft.gray, room & ~draft.gray], 2)
    return [draft.with_clue(_cheapest_cell(draft, half, random)) for half in halves]


def _cheapest_cell(draft: Draft, cells: int, random: Random) -> int:
    """Pick a cell for a clue: if possible, one whose opposite gives no room a second clue."""
    cells = cells & draft.blank or cells
    if draft.symmetric:
        cells = draft.opposite(draft.opposite(cells) & ~sum(draft.rooms_at(draft.clued))) or cells
    return random.choice(list(single_bits(cells)))


class ClueChooser:
    """A chooser decides how many clues the next room may bring, by the style and the clues so far."""

    def __init__(
        self,
        draft: Draft,
        style: Style,
        relaxation: int,
        follows: FollowsTest,
        random: Random,
        tries_proofs: bool,
    ) -> None:
        self._follows = follows
        self._random = random
        self._tier = min(style.tier, HARD_TIER - 1)
        self._tries = TRIES_PER_BATCH + relaxation
        rooms = len(draft.rooms)
        clued_rooms = len(list(draft.rooms_at(draft.clued)))
        extra_clues = (draft.clued & draft.placed).bit_count() - clued_rooms
        is_short_of_unclued = rooms - clued_rooms < style.unclued * rooms + random.random() - 0.5
        # Under symmetry each new clue brings a second one, so all are worth avoiding.
        self._tries_unclued = is_short_of_unclued or draft.symmetric
        self._extra_clues = (extra_clues < style.extra_clues * rooms) + relaxation // RELAXATION_PER_CLUE
        self._tries_proofs = tries_proofs

    def solvable(self, batch: list[Draft]) -> Iterator[Draft]:
        """Yield drafts of the batch, with clues added, whose newest room the techniques can find.

        Those with the fewest clues come first.
        """
        if self._tier == 1:
            yield from filter(None, map(self._with_needed_clues, batch))
            return
        if self._tries_proofs and batch:
            self._tries_proofs = False
            for index, unclued_draft in enumerate(batch[:PROOF_TRIES]):
                trial = (
                    unclued_draft
                    if self._tries_unclued and not index
                    else with_one_clue(unclued_draft, self._random)[0]
                )
                if self._follows(trial, HARD_TIER):
                    yield trial
        for trial in self._trials(batch[: self._tries]):
            if self._follows(trial, self._tier):
                yield trial

    def _trials(self, batch: list[Draft]) -> Iterator[Draft]:
        """Yield the batch's drafts with no new clue, one or two, as far as the style allows."""
        if self._tries_unclued:
            yield from batch
        for unclued_draft in batch:
            clued = with_one_clue(unclued_draft, self._random)
            if clued != [unclued_draft] or not self._tries_unclued:
                yield from clued
            if self._extra_clues:
                yield _with_clues(clued[0], self._blank_cells(clued[0])[:1])

    def _with_needed_clues(self, draft: Draft) -> Draft | None:
        """Clue every cell near the newest room, then drop the clues that are not needed.

        The first tier relies on clues side by side, which a random choice would seldom give. Returns None if
        the room needs too many.
        """
        untried = self._blank_cells(draft)
        if not self._follows(_with_clues(draft, untried), self._tier):
            return None
        needed = []
        while untried:
            cell = untried.pop()
            if not self._follows(_with_clues(draft, untried), self._tier):
                needed.append(cell)
                if len(needed) > 1 + self._extra_clues:
                    return None
                draft = draft.with_clue(cell)
        return draft

    def _blank_cells(self, draft: Draft) -> list[int]:
        """List, in random order, the cells in and beside the newest room that can take a clue."""
        cells = list(single_bits(draft.grid.grow(draft.rooms[-1]) & draft.blank))
        self._random.shuffle(cells)
        return cells


def _with_clues(draft: Draft, cells: Iterable[int]) -> Draft:
    return reduce(Draft.with_clue, cells, draft)
