"""The exact solver against brute force, down each of its paths."""

from collections import Counter
from functools import cache, reduce
from random import Random

import pytest

from kabe_engine import solve
from kabe_engine.kinds.double_choco.solver import (
    candidates,
    cell_search,
    deduction,
    formula,
    local_search,
    motion_attempts,
    plan,
    rooted_room,
    search,
    sector_tiling,
    straight_cuts,
    tiling,
    window,
)
from kabe_rules import FILLED, NO_CLUE, Board, DoubleChoco
from tests.engine.kinds.double_choco.boards import random_case
from tests.engine.kinds.double_choco.brute_force import all_solutions

NO_LISTING = [(search, "BUDGETS", ()), (plan, "MIDDLE_BUDGETS", ()), (plan, "DEEPER_BUDGETS", ())]
LITTLE_LISTING = [(search, "BUDGETS", (8,)), *NO_LISTING[1:]]
NO_CAPS = [(plan, "FIRST_CAPS", ()), (plan, "LATER_CAPS", ())]
BRIEF_LOCAL_SEARCH = [
    (motion_attempts, "MOST_LOCAL_WORK", 0),
    (local_search, "PAIRS_PER_RUN", 200),
    (local_search, "WORK_PER_RUN", 1),
]
NO_CELL_SEARCH = [(motion_attempts, "MOST_CELLS_SEARCHED", 0)]
NO_BLOCKING = [(candidates, "FEW_CANDIDATES", 0)]
LITTLE_WORK = [
    (plan, "TRIAL_WORK", 1),
    (plan, "TURN_WORK", 1),
    (plan, "MIRROR_WORK", 1),
    (tiling, "FIRST_RUN", 0),
    (formula, "CONFLICTS_PER_SLICE", 1),
]
SMALL_SECTORS = [
    (plan, "LARGE_AREA", 9),
    (sector_tiling, "SECTOR_SIDE", 2),
    (sector_tiling, "LOOK_AHEAD", 0),
    (sector_tiling, "MARGINS", (0, 1)),
]
SMALL_PIECES = [(search, "LARGE_BOARD", 0), (straight_cuts, "SMALL_PIECE", 2), *SMALL_SECTORS[1:]]
PATHS = {
    "straight cuts": SMALL_PIECES + NO_BLOCKING,
    "straight cuts with open cells": [*SMALL_PIECES, (search, "BUDGETS", (3, 20))],
    "motions alone": NO_LISTING + NO_CAPS + NO_CELL_SEARCH,
    "cell search": NO_LISTING + NO_CAPS,
    "cell search and formula in turn": [
        *NO_LISTING,
        *NO_CAPS,
        *LITTLE_WORK,
        (cell_search, "STEPS_PER_RUN", 1),
        (cell_search, "WORK_PER_RUN", 1),
    ],
    "local search first": [*NO_LISTING, *NO_CAPS, (motion_attempts, "MOST_LOCAL_WORK", 2)],
    "motions beside candidates": LITTLE_LISTING + NO_CAPS + NO_CELL_SEARCH,
    "sizes without walks": [*NO_LISTING, *NO_CAPS, *NO_CELL_SEARCH, (rooted_room, "MAX_LAYER_CELLS", 0)],
    "few motions first": [
        *LITTLE_LISTING,
        *NO_CAPS,
        (motion_attempts, "HUGE_PAIRING", 1),
    ],
    "small rooms first": [*NO_LISTING[:2], (plan, "TRIAL_BUDGETS", (10, 30))],
    "giving up early": [*LITTLE_WORK, *NO_LISTING[:2], (plan, "DEEPER_BUDGETS", (5, 20, 999))],
    "restarts": [*LITTLE_WORK, *NO_BLOCKING, (tiling, "MAX_OUTCOMES", 0)],
    "sector by sector": SMALL_SECTORS + NO_BLOCKING,
    "sectors with open cells": [*SMALL_SECTORS, *LITTLE_LISTING, *LITTLE_WORK],
    "sectors that give up": [
        *SMALL_SECTORS,
        *NO_BLOCKING,
        (tiling, "FIRST_RUN", 0),
        (sector_tiling, "WORK_PER_CELL", 0),
    ],
    "too wide to list": [(window, "MAX_SIDE", 3)],
    "too many to keep": [(deduction, "MAX_CANDIDATES", 4)],
}


@cache
def case(seed):
    puzzle, board = random_case(Random(seed))
    solutions = all_solutions(puzzle, board)
    status = ["none", "unique", "multiple"][min(len(solutions), 2)]
    return puzzle, board, status, reduce(Board.shared_with, solutions) if solutions else None


def compare(seeds):
    verdicts = Counter()
    for seed in seeds:
        puzzle, board, status, certain = case(seed)
        result = solve(puzzle, board, certain=True)
        assert (result.status, result.certain) == (status, certain), f"seed {seed}"
        verdicts[status] += 1
    assert min(verdicts[status] for status in ("none", "unique", "multiple")) > len(seeds) // 10


def force(path, monkeypatch):
    for module, name, value in BRIEF_LOCAL_SEARCH + PATHS[path]:
        monkeypatch.setattr(module, name, value)


def test_agrees_with_brute_force():
    compare(range(1500))


@pytest.mark.parametrize("path", PATHS)
def test_agrees_with_brute_force_when_thresholds_are_low(path, monkeypatch):
    force(path, monkeypatch)
    compare(range(250))


@pytest.mark.parametrize("path", PATHS)
def test_a_wall_across_a_ring_shaped_half_is_inside_its_room(path, monkeypatch):
    force(path, monkeypatch)
    puzzle = DoubleChoco(8, 3, [NO_CLUE] * 24, map(int, "000011110010101100001111"))
    board = puzzle.board_of_rooms(list(map(int, "000000000110022000000000")))
    assert solve(puzzle, board).solution == board
    walls = [(puzzle.grid.edge_between(cell, cell + 1), FILLED) for cell in (1, 5)]
    assert solve(puzzle, board.after(walls)).status == "none"
