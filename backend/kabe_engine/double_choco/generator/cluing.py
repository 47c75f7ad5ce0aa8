"""Giving the newest room of a draft just the clues that let it be found."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from random import Random

from kabe_engine.bits import single_bits
from kabe_engine.double_choco.generator.draft import Draft

Test = Callable[[Draft], bool]


def with_one_clue(draft: Draft, random: Random) -> Iterator[Draft]:
    """The room with a clue in one half, then in the other; or as it is, if symmetry gave it one."""
    room = draft.rooms[-1]
    if room & draft.clued:
        yield draft
        return
    for half in random.sample([room & draft.gray, room & ~draft.gray], 2):
        yield draft.with_clue(random.choice(list(single_bits(half))))


def with_spare_clue(draft: Draft, random: Random) -> Draft:
    """The draft with another clue in the room or beside it, if there is space."""
    return _with_clues(draft, _blank_cells(draft, random)[:1])


def with_needed_clues(draft: Draft, most: int, follows: Test, random: Random) -> Draft | None:
    """Clue every cell in and beside the room, then drop the clues that are not needed."""
    untried = _blank_cells(draft, random)
    needed: list[int] = []
    if not follows(_with_clues(draft, untried)):
        return None
    while untried:
        cell = untried.pop()
        if not follows(_with_clues(draft, untried + needed)):
            needed.append(cell)
            if len(needed) > most:
                return None
    return _with_clues(draft, needed)


def _blank_cells(draft: Draft, random: Random) -> list[int]:
    cells = list(single_bits(draft.grid.grow(draft.rooms[-1]) & draft.laid & ~draft.clued))
    random.shuffle(cells)
    return cells


def _with_clues(draft: Draft, cells: Iterable[int]) -> Draft:
    return reduce(Draft.with_clue, cells, draft)
