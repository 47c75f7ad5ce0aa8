"""The solver against brute force, by every path that it can take."""

import math
from functools import reduce
from random import Random

import pytest

from kabe_engine.deadline import Deadline
from kabe_engine.nurikabe.solver.search import NurikabeSearch
from kabe_engine.nurikabe.solver.tuning import Tuning
from kabe_rules import CLEARED, FILLED, NO_CLUE, UNDECIDED, UNKNOWN, Board, Nurikabe
from tests.engine.nurikabe.brute_force import all_solutions, layouts

SIZES = [
    (1, 1),
    (1, 6),
    (7, 1),
    (2, 2),
    (3, 3),
    (2, 7),
    (6, 2),
    (4, 3),
    (3, 5),
    (5, 3),
    (4, 4),
    (4, 4),
    (4, 4),
]

UNLISTED = {"list_at_once": 0, "list_when_stuck": 0, "list_for_sat": 0}
ONLY_SAT = {"patience": 0, "branching_work": 0}
PATHS = {
    "tuned": {},
    "reach only": UNLISTED,
    "every shape listed": {"list_at_once": 10_000},
    "listing cut short": {"list_at_once": 1, "list_when_stuck": 3},
    "branching": {"patience": 0, "branching_work": math.inf},
    "branching cut short": {"patience": 0, "branching_work": 150, **UNLISTED},
    "wide look-ahead": {**ONLY_SAT, **UNLISTED, "first_conflicts": 0},
    "sat cut short": {**ONLY_SAT, **UNLISTED, "first_conflicts": 2, "wide_patience": 100},
    "sat on shapes": {**ONLY_SAT, "list_for_sat": 10_000},
    "sat on too many shapes": {**ONLY_SAT, "list_for_sat": 0},
    "sat on layers": {**ONLY_SAT, **UNLISTED, "waste_share": -math.inf, "thin_sea": -math.inf},
    "sat on cuts": {**ONLY_SAT, **UNLISTED, "layer_depth": 0, "labels": 0},
    "sat on counts": {**ONLY_SAT, **UNLISTED, "layer_variables": 0, "waste_share": 99, "thin_sea": 99},
    "bands": {"band_cells": 0, "band_rows": 3},
}


def random_case(random):
    """The clues of a real layout, often disturbed, and sometimes marks, which may be wrong."""
    width, height = random.choice(SIZES)
    by_count = layouts(width, height)
    count = min(random.choice(list(by_count)), random.choice(list(by_count)))
    solution, islands = random.choice(by_count[count])
    clues = [NO_CLUE] * (width * height)
    unknown_share = random.choice([0, 0, 0, 0.4, 1])
    for island in islands:
        clues[random.choice(sorted(island))] = UNKNOWN if random.random() < unknown_share else len(island)
    cell = random.randrange(len(clues))
    if random.random() < 0.15:
        clues[cell] = random.choice([NO_CLUE, UNKNOWN, 1, 2, 3, 5, 40])
    elif random.random() < 0.4:
        clues = [max(1, clue + random.randint(-2, 2)) if clue > 0 else clue for clue in clues]
    marked_share = random.choice([0, 0, 0.15])
    marks = [mark if random.random() < marked_share else UNDECIDED for mark in solution.marks]
    if random.random() < 0.1:
        marks[cell] = random.choice([FILLED, CLEARED])
    puzzle = Nurikabe(width, height, clues)
    return puzzle, puzzle.fitted(Board(marks))


def found_by(tuning, puzzle, board):
    """Solutions, each unlike what those before it share, until there is no such one."""
    search = NurikabeSearch(puzzle, board, Deadline(), tuning)
    found = []
    while solution := search.find(shared_marks(found)):
        assert not found or shared_marks([*found, solution]) != shared_marks(found)
        found.append(solution)
    return found


def shared_marks(solutions):
    return reduce(Board.shared_with, solutions) if solutions else None


@pytest.fixture(scope="module")
def cases():
    random = Random(1)
    drawn = [random_case(random) for _ in range(2000)]
    return [
        (puzzle, board, {s for s in all_solutions(puzzle) if board.shared_with(s) == board})
        for puzzle, board in drawn
    ]


def test_the_cases_have_every_verdict(cases):
    verdicts = [min(2, len(solutions)) for _, _, solutions in cases]
    assert all(verdicts.count(verdict) > 300 for verdict in (0, 1, 2))


@pytest.mark.parametrize("path", PATHS)
def test_agrees_with_brute_force(path, cases):
    for puzzle, board, solutions in cases:
        found = found_by(Tuning(**PATHS[path]), puzzle, board)
        assert set(found) <= solutions, (puzzle.to_dict(), board)
        assert shared_marks(found) == shared_marks(solutions), (puzzle.to_dict(), board)
