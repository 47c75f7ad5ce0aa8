"""Small random drafts, with all their solutions by brute force."""

from functools import cache
from random import Random

from kabe_rules import NO_CLUE, UNKNOWN, Nurikabe
from tests.engine.kinds.double_choco import boards
from tests.engine.kinds.double_choco import brute_force as double_choco
from tests.engine.kinds.nurikabe import brute_force as nurikabe


def all_solutions(puzzle):
    return (nurikabe if isinstance(puzzle, Nurikabe) else double_choco).all_solutions(puzzle)


def _nurikabe(random):
    clues = [NO_CLUE] * 12
    for cell in random.sample(range(12), random.randint(1, 3)):
        clues[cell] = random.choice([1, 2, 2, 3, 3, 4, 5, UNKNOWN])
    return Nurikabe(4, 3, clues)


@cache
def small_drafts(kind):
    """Return (draft, solutions) pairs."""
    random = Random(kind)
    drafts = [_nurikabe(random) if kind == "nurikabe" else boards.random_case(random)[0] for _ in range(50)]
    return [(draft, all_solutions(draft)) for draft in drafts if draft.grid.size <= 16]
