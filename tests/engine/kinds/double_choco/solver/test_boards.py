"""The exact solver on boards that are too large or too odd for brute force."""

from random import Random

import pytest

from benchmarks.large.double_choco import build
from kabe_engine import solve
from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.double_choco.solver import motion_attempts, plan, search
from kabe_engine.kinds.double_choco.solver.listing import list_rooms
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables
from kabe_rules import NO_CLUE, UNKNOWN, DoubleChoco, read
from kabe_rules.model.symmetry import SYMMETRIES
from tests.engine.kinds.double_choco.boards import random_colouring
from tests.engine.kinds.double_choco.brute_force import all_rooms


def painted(width, height, is_gray, clues=()):
    places = [divmod(cell, width) for cell in range(width * height)]
    numbers = [dict(clues).get(place, NO_CLUE) for place in places]
    return DoubleChoco(width, height, numbers, [is_gray(*place) for place in places])


def two_fields(side, clues=()):
    return painted(side, side, lambda row, column: 2 * column >= side, clues)


def test_a_room_without_a_clue_may_be_larger_than_any_clue():
    result = solve(read("8x1:1g:b8"))
    assert result.status == "unique"
    assert result.to_dict()["solution"]["rooms"] == [[0, 0, 1, 1, 1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("puzzle", "status"),
    [
        pytest.param(painted(1, 1, max), "none", id="one cell"),
        pytest.param(painted(3, 3, lambda row, column: (row + column) % 2), "none", id="odd area"),
        pytest.param(painted(100, 100, lambda row, column: row == 0), "none", id="unequal gray"),
        pytest.param(painted(1, 200, lambda row, column: row >= 100), "unique", id="one long room"),
        pytest.param(painted(40, 30, lambda row, column: row % 2), "multiple", id="stripes"),
        pytest.param(painted(40, 30, lambda row, column: (row + column) % 2), "multiple", id="dominoes"),
        pytest.param(
            painted(12, 12, lambda row, column: row > column or row == column < 6), "multiple", id="diagonal"
        ),
        pytest.param(two_fields(12), "multiple", id="no clue"),
        pytest.param(two_fields(12, {(0, 0): UNKNOWN}), "multiple", id="unknown clue"),
        pytest.param(two_fields(12, {(0, 0): 72}), "unique", id="one room"),
        pytest.param(two_fields(12, {(0, 0): 999_999}), "none", id="clue above the area"),
        pytest.param(two_fields(12, {(0, 0): 40, (9, 9): 33}), "none", id="clues above the area"),
        pytest.param(two_fields(12, {(4, 0): 5}), "none", id="clue out of reach"),
        pytest.param(two_fields(12, {(1, 2): 9, (6, 9): 20, (10, 4): 3}), "multiple", id="three clues"),
        pytest.param(two_fields(12, {(row, 0): 6 for row in range(12)}), "unique", id="twelve bars"),
        pytest.param(two_fields(20, {(3, 3): 40}), "multiple", id="very large fields"),
    ],
)
def test_verdict(puzzle, status):
    assert solve(puzzle).status == status


def test_a_full_board_of_huge_rooms_is_its_own_only_solution():
    puzzle = two_fields(12)
    board = puzzle.board_of_rooms([cell < 60 for cell in range(144)])
    result = solve(puzzle, board)
    assert (result.status, result.solution) == ("unique", board)


def test_a_large_board_has_the_same_verdict_in_every_orientation():
    puzzle = build(24, 20, seed=1)
    assert {solve(puzzle.transformed(symmetry)).status for symmetry in SYMMETRIES} == {"unique"}


def test_listing_and_motions_agree_on_boards_too_large_for_brute_force(monkeypatch):
    rng = Random(0)
    puzzles = [DoubleChoco(6, 6, [NO_CLUE] * 36, random_colouring(rng, 6, 6)) for _ in range(25)]
    by_listing = [solve(puzzle, certain=True).certain for puzzle in puzzles]
    assert sum(certain is not None for certain in by_listing) > 10
    monkeypatch.setattr(search, "BUDGETS", ())
    monkeypatch.setattr(motion_attempts, "MOST_LOCAL_WORK", 0)
    for name in "FIRST_CAPS", "LATER_CAPS", "MIDDLE_BUDGETS", "DEEPER_BUDGETS":
        monkeypatch.setattr(plan, name, ())
    assert [solve(puzzle, certain=True).certain for puzzle in puzzles] == by_listing


@pytest.mark.parametrize("seed", range(10))
def test_listing_gives_each_room_of_a_cell_once(seed):
    rng = Random(seed)
    clues = rng.choices([NO_CLUE, 2, 3, 4], [20, 1, 1, 1], k=20)
    puzzle = DoubleChoco(5, 4, clues, random_colouring(rng, 5, 4))
    tables, rooms = PuzzleTables(puzzle, puzzle.start_board()), all_rooms(puzzle)
    for cell in range(20):
        listed = list_rooms(tables, cell, range(20), cap=10, budget=10**6)
        assert sorted(map(sorted, listed)) == sorted(sorted(room) for room in rooms if cell in room)


def test_the_same_puzzle_gets_the_same_solutions():
    puzzle = two_fields(10, {(2, 1): 8})
    first, second = solve(puzzle), solve(puzzle)
    assert first.other_solution is not None
    assert (first.solution, first.other_solution) == (second.solution, second.other_solution)


@pytest.mark.parametrize("looks", [0, 10, 300])
def test_a_deadline_stops_a_long_search(looks):
    class ShortDeadline(Deadline):
        left = looks

        def check(self):
            self.left -= 1
            if self.left < 0:
                raise OutOfTime

    corner = painted(10, 10, lambda row, column: max(row, column) < 7 or (row, column) == (7, 0))
    with pytest.raises(OutOfTime):
        search.start_search(corner, corner.start_board(), ShortDeadline()).find()
