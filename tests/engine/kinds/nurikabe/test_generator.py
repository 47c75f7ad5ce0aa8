from random import Random
from statistics import median

import pytest

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.generate import generate
from kabe_engine.generator.protocol import Order, Workshop
from kabe_engine.kinds.nurikabe.generator import candidates
from kabe_engine.kinds.nurikabe.generator.ambiguity import loose_cells
from kabe_engine.kinds.nurikabe.generator.deduction_log import follow
from kabe_engine.kinds.nurikabe.generator.edits import varied
from kabe_engine.kinds.nurikabe.generator.first_draft import draft
from kabe_engine.kinds.nurikabe.generator.style import draw_style
from kabe_engine.kinds.nurikabe.techniques import TECHNIQUES
from kabe_engine.logic.solve_path import WHAT_IF
from kabe_engine.solver.solve import solve
from kabe_engine.teaching.grade import grade
from kabe_rules import CLEARED, FILLED, LEVELS, Board
from tests.engine.support import is_symmetric, workshop

TIERS = {method.id: method.tier for method in (*TECHNIQUES, WHAT_IF)}


def drafted(order, seed):
    tools = workshop(seed)
    return draft(order, draw_style(order, 0, tools.random), tools)


def wanderings(order, steps):
    """The layouts of a random walk, which keeps every change."""
    layout, random = drafted(order, 0), Random(0)
    for _ in range(steps):
        if changed := varied(layout, layout.grid.all, random):
            layout = changed
            yield layout


def board_of(layout):
    cells = range(layout.grid.width * layout.grid.height)
    return Board(CLEARED if layout.land & layout.grid.bit(cell) else FILLED for cell in cells)


def test_the_longest_board_is_made():
    assert grade(generate("nurikabe", 4, 30, "medium", seed=0).puzzle).level == "medium"


@pytest.mark.parametrize("tier", [2, 3, 4])
def test_puzzles_look_like_published_ones_and_need_their_tier_often(tier):
    puzzles = [next(candidates(Order(10, 10, tier), workshop(seed))) for seed in range(3)]
    clues = [[clue for clue in puzzle.clues if clue] for puzzle in puzzles]
    assert 9 <= median(map(len, clues)) <= 16
    assert median(sum(clue <= 2 for clue in each) / len(each) for each in clues) <= 0.54
    assert 4 <= median(map(max, clues)) <= 11
    assert 41 <= median(map(sum, clues)) <= 50
    for puzzle in puzzles:
        assert sum(uses for name, uses in grade(puzzle).techniques.items() if TIERS[name] == tier) >= 4


def test_progress_is_reported_as_a_fraction():
    reports = []
    next(candidates(Order(9, 9, 3), Workshop(Random(0), Deadline(), reports.append)))
    assert 0 <= min(reports) < max(reports) <= 1


@pytest.mark.parametrize(
    "order", [Order(4, 4, 5), Order(9, 6, 3), Order(5, 5, 4, True), Order(8, 7, 2, True)]
)
def test_every_change_leaves_a_solved_board(order):
    layouts = list(wanderings(order, 1500))
    assert len(layouts) > 100
    for layout in layouts:
        puzzle = layout.puzzle()
        assert puzzle.check(board_of(layout)).status == "solved"
        assert max(puzzle.clues) <= layout.largest
        assert is_symmetric(puzzle) or not order.symmetric


def test_a_loose_cell_means_a_second_solution():
    layouts = [layout for layout in wanderings(Order(5, 5, 3), 300) if loose_cells(layout, layout.grid.all)]
    assert len(layouts) > 20
    assert {solve(layout.puzzle()).status for layout in layouts} == {"multiple"}


def test_a_change_costs_only_the_marks_that_may_depend_on_it():
    layout = drafted(Order(20, 20, 1), 0)
    trail = follow(layout, 2, Deadline())
    before = sum(stride.cells for stride in trail.strides)
    changed = before & -before
    after = sum(stride.cells for stride in trail.surviving(changed))
    assert not after & (layout.grid.grow(changed) | ~before)
    assert after.bit_count() > before.bit_count() / 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("width", "height"), [(7, 7), (4, 5)])
def test_symmetric_clues_fit_odd_and_tiny_boards(width, height, level):
    assert is_symmetric(generate("nurikabe", width, height, level, seed=1, symmetric=True).puzzle)
