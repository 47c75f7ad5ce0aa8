"""Finding, among some new rooms, one that the techniques can solve with few clues."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.logic.technique import LISTING_TIER

TRIES_PER_BATCH = 6
LISTING_TRIES = 2
"""How many rooms in a turn are tried with the listing techniques, which cost a hundred times more."""
MOST_LISTING_CELLS = 150
"""On a larger board only some turns use them, or grading it and hinting at it would drag."""
STRAIN_PER_CLUE = 4
"""A room may bring one more clue for each so much strain."""

Test = Callable[[Draft, int], bool]
"""Whether the newest room follows by techniques up to a tier."""


def with_one_clue(draft: Draft, random: Random) -> list[Draft]:
    """The newest room with a clue in either half; or as it is, if symmetry has given it one."""
    room = draft.rooms[-1]
    if room & draft.clued:
        return [draft]
    halves = random.sample([room & draft.gray, room & ~draft.gray], 2)
    return [draft.with_clue(_cheapest_cell(draft, half, random)) for half in halves]


def _cheapest_cell(draft: Draft, cells: int, random: Random) -> int:
    """A random cell, if possible one whose counterpart does not give some room a second clue."""
    cells = cells & draft.blank or cells
    if draft.symmetric:
        cells = draft.turned(draft.turned(cells) & ~sum(draft.rooms_at(draft.clued))) or cells
    return random.choice(list(single_bits(cells)))


class Cluing:
    """The clues that the next room may bring, given what the draft has already."""

    def __init__(self, draft: Draft, style: Style, strain: int, follows: Test, random: Random) -> None:
        self._follows = follows
        self._random = random
        self._tier = min(style.tier, LISTING_TIER - 1)
        self._tries = TRIES_PER_BATCH + strain
        rooms = len(draft.rooms)
        clued_rooms = len(list(draft.rooms_at(draft.clued)))
        spare_clues = (draft.clued & draft.laid).bit_count() - clued_rooms
        is_short_of_clueless = rooms - clued_rooms < style.clueless * rooms + random.random() - 0.5
        # Under symmetry each new clue brings a second one, so all are worth avoiding.
        self._tries_bare = is_short_of_clueless or draft.symmetric
        self._spare_clues = (spare_clues < style.spare_clues * rooms) + strain // STRAIN_PER_CLUE
        self._tries_listing = style.tier >= LISTING_TIER and random.randrange(draft.area) < MOST_LISTING_CELLS

    def solvable(self, batch: list[Draft]) -> Iterator[Draft]:
        """Drafts of the batch, with clues added, whose newest room follows. The sparest come first."""
        if self._tier == 1:
            yield from filter(None, map(self._with_needed_clues, batch))
            return
        if self._tries_listing and batch:
            self._tries_listing = False
            for index, bare in enumerate(batch[:LISTING_TRIES]):
                trial = bare if self._tries_bare and not index else with_one_clue(bare, self._random)[0]
                if self._follows(trial, LISTING_TIER):
                    yield trial
        for trial in self._trials(batch[: self._tries]):
            if self._follows(trial, self._tier):
                yield trial

    def _trials(self, batch: list[Draft]) -> Iterator[Draft]:
        if self._tries_bare:
            yield from batch
        for bare in batch:
            clued = with_one_clue(bare, self._random)
            if clued != [bare] or not self._tries_bare:
                yield from clued
            if self._spare_clues:
                yield _with_clues(clued[0], self._blank_cells(clued[0])[:1])

    def _with_needed_clues(self, draft: Draft) -> Draft | None:
        """The first tier lives on clues side by side: clue all cells nearby, then drop what is not needed."""
        untried = self._blank_cells(draft)
        if not self._follows(_with_clues(draft, untried), self._tier):
            return None
        needed = []
        while untried:
            cell = untried.pop()
            if not self._follows(_with_clues(draft, untried), self._tier):
                needed.append(cell)
                if len(needed) > 1 + self._spare_clues:
                    return None
                draft = draft.with_clue(cell)
        return draft

    def _blank_cells(self, draft: Draft) -> list[int]:
        """Those in the newest room and beside it, shuffled."""
        cells = list(single_bits(draft.grid.grow(draft.rooms[-1]) & draft.blank))
        self._random.shuffle(cells)
        return cells


def _with_clues(draft: Draft, cells: Iterable[int]) -> Draft:
    return reduce(Draft.with_clue, cells, draft)
