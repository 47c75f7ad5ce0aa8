"""The solver against brute force, by every path that it can take."""

import math
from functools import cache, reduce
from random import Random

import pytest

from benchmarks.large.nurikabe import build_loose
from kabe_engine import solve
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.nurikabe.solver.search import NurikabeSearch
from kabe_engine.kinds.nurikabe.solver.tuning import Tuning
from kabe_rules import CLEARED, FILLED, NO_CLUE, UNDECIDED, UNKNOWN, Board, Nurikabe
from tests.engine.kinds.nurikabe.brute_force import all_solutions, solved_boards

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

UNLISTED = {"tabled_size": 0, "list_at_once": 0, "list_when_stuck": 0, "list_for_sat": 0}
NO_TRIALS = {"patience": 0, "branching_work": 0}
ONLY_SAT = {**NO_TRIALS, "most_flips": 0}
ARRAYS = {"links_per_cell": 99}
PATHS = {
    "portable": {},
    "array trials": ARRAYS,
    "array guesses": {**ARRAYS, "array_patience": 0},
    "array trials cut short": {**ARRAYS, "array_patience": 60, "most_guessing": 60},
    "array guesses resumed": {
        **ARRAYS,
        **ONLY_SAT,
        **UNLISTED,
        "array_patience": 0,
        "most_guessing": 50,
        "conflicts": 0,
    },
    "array windows": {**ARRAYS, "array_patience": 0, "most_guessing": 400, "window_cells": 0},
    "reach only": UNLISTED,
    "every shape grown": {"tabled_size": 0, "list_at_once": 10_000},
    "listing cut short": {"tabled_size": 0, "list_at_once": 1, "list_when_stuck": 3},
    "branching": {"patience": 0, "branching_work": math.inf},
    "branching cut short": {**UNLISTED, "patience": 0, "branching_work": 150, "most_flips": 0},
    "wide look-ahead": {**ONLY_SAT, **UNLISTED, "first_turns": 0},
    "local search": {**NO_TRIALS, **UNLISTED, "flips_per_cell": 50},
    "sat cut short": {**ONLY_SAT, **UNLISTED, "conflicts": 1, "wide_patience": 100},
    "sat on shapes": {**ONLY_SAT, "list_for_sat": 10_000},
    "sat on too many shapes": {**ONLY_SAT, "list_for_sat": 0},
    "sat on layers": {**ONLY_SAT, **UNLISTED, "waste_share": -math.inf, "thin_sea": -math.inf},
    "sat on cuts": {
        **ONLY_SAT,
        **UNLISTED,
        "layer_depth": 0,
        "fat_layer_depth": 0,
        "most_unknown_islands": 0,
    },
    "sat on counts": {**ONLY_SAT, **UNLISTED, "layer_variables": 0, "waste_share": 99, "thin_sea": 99},
    "sat on perimeters": {**ONLY_SAT, **UNLISTED, "spare_perimeter": 99, "thin_sea": -math.inf},
    "thorough sat": {**ONLY_SAT, **UNLISTED, "spare_perimeter": 99, "first_turns": 0, "wide_patience": 0},
    "bands": {**UNLISTED, "band_cells": 0, "band_rows": 5, "most_flips": 0},
    "bands of shapes": {"band_cells": 0, "band_rows": 6, "most_flips": 0},
    "patches": {**ONLY_SAT, "patch_islands": 1},
}
"""Thresholds that force each of the solver's paths on boards small enough to enumerate."""


def random_case(random):
    """The clues of a solved board, often disturbed, and sometimes marks, which may be wrong."""
    width, height = random.choice(SIZES)
    by_count = solved_boards(width, height)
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


def tall_case(random):
    """Too large to enumerate, but tall enough for bands and patches: scattered islands, some disturbed."""
    puzzle = build_loose(random.randint(3, 6), random.randint(9, 12), random.getrandbits(32))
    clues = list(puzzle.clues)
    cell = random.choice(puzzle.clue_cells)
    clues[cell] = random.choice([clues[cell], clues[cell], clues[cell] + 1, UNKNOWN, NO_CLUE])
    puzzle = Nurikabe(puzzle.width, puzzle.height, clues)
    return puzzle, puzzle.start_board()


def found_by(thresholds, puzzle, board):
    """Solutions, each unlike what those before it share, until there is no such one."""
    search = NurikabeSearch(puzzle, board, Deadline(), Tuning(**thresholds))
    found, shared = [], None
    while solution := search.find(shared):
        assert not shared or shared.shared_with(solution) != shared
        shared = (shared or solution).shared_with(solution)
        found.append(solution)
    return found


def shared_marks(solutions):
    return reduce(Board.shared_with, solutions) if solutions else None


@cache
def small_cases():
    random = Random(1)
    drawn = [random_case(random) for _ in range(1200)]
    return [
        (puzzle, board, {s for s in all_solutions(puzzle) if board.shared_with(s) == board})
        for puzzle, board in drawn
    ]


@cache
def tall_cases():
    random = Random(2)
    drawn = [tall_case(random) for _ in range(12)]
    return [(puzzle, board, shared_marks(found_by({}, puzzle, board))) for puzzle, board in drawn]


def test_the_cases_have_every_verdict():
    verdicts = [min(2, len(solutions)) for _, _, solutions in small_cases()]
    assert all(verdicts.count(verdict) > 180 for verdict in (0, 1, 2))


def test_agrees_with_brute_force():
    for puzzle, board, solutions in small_cases():
        result = solve(puzzle, board, certain=True)
        assert result.status == ("none", "unique", "multiple")[min(2, len(solutions))], puzzle.to_dict()
        assert {result.solution, result.other_solution} - {None} <= solutions
        assert result.certain == shared_marks(solutions), (puzzle.to_dict(), board)


@pytest.mark.parametrize("path", PATHS)
def test_each_path_agrees_with_brute_force(path):
    for puzzle, board, solutions in Random(path).sample(small_cases(), 200):
        found = found_by(PATHS[path], puzzle, board)
        assert set(found) <= solutions, (puzzle.to_dict(), board)
        assert shared_marks(found) == shared_marks(solutions), (puzzle.to_dict(), board)


@pytest.mark.parametrize(
    "path",
    [
        "bands",
        "bands of shapes",
        "patches",
        "sat on cuts",
        "sat on counts",
        "local search",
        "array trials",
        "array guesses",
        "array windows",
    ],
)
def test_paths_agree_with_each_other_on_taller_boards(path):
    for puzzle, board, certain in tall_cases():
        found = found_by(PATHS[path], puzzle, board)
        assert all(puzzle.check(solution).status == "solved" for solution in found)
        assert shared_marks(found) == certain, puzzle.to_dict()
