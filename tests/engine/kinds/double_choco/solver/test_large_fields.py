"""Large clues in large fields, and puzzles side by side. Work is counted, as looks at the deadline."""

from random import Random

import pytest

from benchmarks.large import side_by_side
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver import local_search, motion_attempts, plan
from kabe_engine.kinds.double_choco.solver.area_graphs import AreaGraphs
from kabe_engine.kinds.double_choco.solver.attempt import WorkLimit
from kabe_engine.kinds.double_choco.solver.cell_search import CellSearch
from kabe_engine.kinds.double_choco.solver.pairings import find_pairings
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables
from kabe_engine.kinds.double_choco.solver.spaces import Spaces
from kabe_engine.solver.solve import solve_until
from kabe_rules import NO_CLUE, DoubleChoco
from kabe_server import catalogue
from tests.engine.kinds.double_choco.boards import random_case, random_colouring
from tests.engine.kinds.double_choco.brute_force import all_rooms, all_solutions
from tests.engine.kinds.double_choco.solver.test_boards import painted, two_fields
from tests.engine.support import Countdown


def board_of(puzzle, rooms):
    labels = {cell: room[0] for room in rooms for cell in room}
    return puzzle.board_of_rooms([labels[cell] for cell in range(puzzle.grid.size)])


def cell_search_of(puzzle, board=None):
    tables, spaces = tables_and_spaces(puzzle, board)
    return CellSearch(AreaGraphs(tables, range(puzzle.grid.size), spaces))


def tables_and_spaces(puzzle, board=None):
    tables, deadline = PuzzleTables(puzzle, puzzle.fitted(board)), Deadline()
    pairings = find_pairings(tables, range(puzzle.grid.size), deadline, local=False)
    return tables, Spaces(tables, pairings, deadline)


@pytest.mark.parametrize("seed", range(10))
def test_every_room_lies_in_a_space_of_its_root(seed):
    rng = Random(seed)
    clues = rng.choices([NO_CLUE, 3, 4, 5], [25, 1, 1, 1], k=20)
    puzzle = DoubleChoco(5, 4, clues, random_colouring(rng, 5, 4))
    _, spaces = tables_and_spaces(puzzle)
    for room in all_rooms(puzzle):
        numbered = [cell for cell in room if clues[cell] > 0]
        for among in [*map(spaces.of, numbered or room), *([] if numbered else [spaces.without_numbers()])]:
            assert any(set(room) <= {*space.images, *space.images.values()} for space in among)


@pytest.mark.parametrize(
    "puzzle",
    [
        painted(10, 10, lambda row, column: max(row, column) < 7 or (row, column) == (7, 0)),
        two_fields(10, {(8, 5): 14, (8, 4): 7, (4, 2): 10}),
    ],
)
def test_the_local_search_finds_two_tilings_where_no_mirror_fits(puzzle, monkeypatch):
    monkeypatch.setattr(local_search, "WORK_PER_RUN", 1)
    tables, spaces = tables_and_spaces(puzzle)
    search = local_search.LocalSearch(AreaGraphs(tables, range(100), spaces))
    limit = WorkLimit(Deadline(), 1_000)
    boards = []
    for _ in range(2):
        boards.append(board_of(puzzle, search.find(boards[0].marks if boards else None, limit)))
    assert boards[0] != boards[1]
    assert [puzzle.check(board).status for board in boards] == ["solved", "solved"]


def test_the_cell_search_meets_every_solution_once():
    for seed in range(400):
        puzzle, board = random_case(Random(seed))
        search, found = cell_search_of(puzzle, board), []
        while rooms := search.find(None, WorkLimit(Deadline())):
            found.append(str(board_of(puzzle, rooms)))
        assert sorted(found) == sorted(map(str, all_solutions(puzzle, board))), f"seed {seed}"


def test_the_cell_search_refutes_large_rooms_that_nearly_fit_with_little_work():
    search = cell_search_of(two_fields(8, {(0, 0): 12, (7, 0): 9, (0, 7): 10}))
    assert search.find(None, WorkLimit(Deadline(), 2_000)) is None


def test_the_formula_refutes_large_rooms_without_listing_them(monkeypatch):
    monkeypatch.setattr(motion_attempts, "MOST_CELLS_SEARCHED", 0)
    monkeypatch.setattr(plan, "DEEPER_BUDGETS", ())
    monkeypatch.setattr(motion_attempts, "MOST_LOCAL_WORK", 0)
    puzzle = two_fields(8, {(0, 0): 12, (7, 0): 9, (0, 7): 10})
    assert solve_until(Countdown(20_000), puzzle).status == "none"


def test_very_large_fields_are_mirrored_with_little_work():
    puzzle = two_fields(30, {(3, 3): 40, (20, 20): 25})
    assert solve_until(Countdown(20_000), puzzle).status == "multiple"


@pytest.mark.parametrize("staggered", [False, True])
def test_puzzles_side_by_side_are_searched_in_small_pieces(staggered, monkeypatch):
    sizes = []
    start = plan.Plan.__init__

    def record(self, tables, candidates, deadline):
        sizes.append(len(candidates.holding))
        assert sizes[-1] <= plan.LARGE_AREA
        start(self, tables, candidates, deadline)

    monkeypatch.setattr(plan.Plan, "__init__", record)
    stock = [entry.puzzle for entry in catalogue.entries("double-choco")]
    puzzle = side_by_side.build(stock, 40, seed=0, staggered=staggered)
    assert solve_until(Deadline(), puzzle).status == "multiple"
    assert sum(sizes) > plan.LARGE_AREA
