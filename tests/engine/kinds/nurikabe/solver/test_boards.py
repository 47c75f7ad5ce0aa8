"""The solver on particular boards: odd ones, and ones that need a method of their own."""

from dataclasses import replace

import pytest

from benchmarks.large.nurikabe import build, build_loose
from kabe_engine import solve
from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.nurikabe.solver import start_search
from kabe_engine.kinds.nurikabe.solver.compiled import IS_COMPILED
from kabe_engine.kinds.nurikabe.solver.tuning import WITH_ARRAYS
from kabe_engine.solver.solve import solve_stages, solve_until
from kabe_rules import CLEARED, FILLED, NO_CLUE, UNKNOWN, Nurikabe, read
from kabe_rules.model.editing import with_clues
from tests.engine.support import Countdown


def board_of(width, height, clues):
    """Clues by (row, column)."""
    return Nurikabe(
        width, height, [clues.get(divmod(cell, width), NO_CLUE) for cell in range(width * height)]
    )


@pytest.mark.parametrize(
    ("text", "status"),
    [("2x2:4c", "unique"), ("2x2:1b1", "none"), ("3x3:d2d", "multiple"), ("nurikabe/3/1/.g1", "unique")],
)
def test_tiny_boards(text, status):
    assert solve(read(text)).status == status


@pytest.mark.parametrize(
    ("width", "height", "clues", "status"),
    [
        pytest.param(5, 5, {}, "none", id="no clue"),
        pytest.param(200, 1, {}, "unique", id="a strip of sea"),
        pytest.param(1, 200, {(0, 0): 150}, "unique", id="a long island"),
        pytest.param(4, 4, {(1, 1): 3, (1, 2): UNKNOWN}, "none", id="touching clues"),
        pytest.param(9, 9, {(4, 4): 999_999}, "none", id="a clue above the cell count"),
        pytest.param(200, 50, {(20, 20): 10_000}, "unique", id="all land"),
        pytest.param(40, 20, {(9, 9): 799}, "multiple", id="one cell of sea"),
        pytest.param(20, 20, {(3, 3): UNKNOWN}, "multiple", id="one ?"),
        pytest.param(10, 10, {(4, 5): 39}, "none", id="too little land for the pools"),
        pytest.param(10, 10, {(4, 5): 44}, "multiple", id="just enough land"),
        pytest.param(9, 9, {(1, 1): 9, (1, 7): 15, (7, 1): 15, (7, 7): 25}, "unique", id="just enough sea"),
        pytest.param(9, 9, {(1, 1): 9, (1, 7): 15, (7, 1): 15, (7, 7): 26}, "none", id="too little sea"),
        pytest.param(20, 20, {(17, 17): 9, (2, 2): 384}, "unique", id="a giant"),
        pytest.param(10, 10, {(2, 8): 31, (6, 1): 33, (9, 6): 4}, "multiple", id="a loose draft"),
    ],
)
def test_odd_boards(width, height, clues, status):
    assert solve(board_of(width, height, clues)).status == status


def test_a_black_clue_leaves_no_solution():
    puzzle = read("2x2:4c")
    assert solve(puzzle, puzzle.start_board().after([(0, FILLED)])).status == "none"


def test_marks_choose_among_solutions():
    puzzle = board_of(3, 3, {(0, 0): UNKNOWN, (2, 2): 1})
    assert solve(puzzle).status == "multiple"
    result = solve(puzzle, puzzle.start_board().after([(2, CLEARED), (6, CLEARED)]))
    assert (result.status, str(result.solution)) == ("unique", "....##.#.")


def test_large_boards():
    assert solve(build(40, 40, seed=1)).status == "unique"
    assert solve(build_loose(30, 70, seed=1)).status == "multiple"


def test_windows_solve_a_large_board_with_many_unknowns_in_little_work():
    """Without them it takes 16,000 looks at the deadline."""
    loose = build_loose(50, 50, seed=0)
    puzzle = with_clues(loose, dict.fromkeys(loose.clue_cells[::4], UNKNOWN))
    tuning = replace(WITH_ARRAYS, most_guessing=16_000_000)
    solution = start_search(puzzle, puzzle.start_board(), Countdown(10_000), tuning).find()
    assert puzzle.check(solution).status == "solved"


def test_the_same_board_gives_the_same_solutions():
    puzzle = board_of(10, 10, {(2, 8): 31, (6, 1): 33, (9, 6): 4})
    first, second = solve(puzzle), solve(puzzle)
    assert (first.solution, first.other_solution) == (second.solution, second.other_solution)


@pytest.mark.parametrize("looks", [1, 30, 300])
def test_running_out_of_time_never_passes_for_a_proof(looks):
    puzzle = board_of(9, 9, {(1, 1): 9, (1, 7): 15, (7, 1): 15, (7, 7): 26})
    search = start_search(puzzle, puzzle.start_board(), Countdown(looks))
    for _ in range(2):
        with pytest.raises(OutOfTime):
            search.find()


@pytest.mark.parametrize(
    ("puzzle", "status"),
    [
        (read("nurikabe/12/12/zl-11zh-13zg-12l-12w-12zt-12r"), "none"),
        (read("10x10:j.j.j.j.j.ePd.dOe.j.cPf.j"), "none"),
        (board_of(10, 10, {(1, 2): 17, (3, 7): 18, (6, 2): 16, (8, 6): 19}), "multiple"),
    ],
)
def test_a_few_large_islands_packed_densely_take_little_work(puzzle, status):
    assert solve_until(Countdown(20_000), puzzle).status == status


def test_a_finished_search_gives_only_its_last_result():
    stages = solve_stages(read("3x2:2e"), None, False, Deadline())
    assert [stage.status for stage in stages] == (["unique"] if IS_COMPILED else ["timeout", "unique"])
