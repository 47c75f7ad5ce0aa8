from random import Random
from statistics import median

import pytest

from kabe_engine.deadline import Deadline, OutOfTime
from kabe_engine.generating import check_order, generate
from kabe_engine.grading import grade
from kabe_engine.making import Order, Workshop
from kabe_engine.nurikabe.generator import candidates
from kabe_engine.nurikabe.generator.drafting import draft
from kabe_engine.nurikabe.generator.looseness import loose_cells
from kabe_engine.nurikabe.generator.style import draw_style
from kabe_engine.nurikabe.generator.trail import follow
from kabe_engine.nurikabe.generator.variations import varied
from kabe_engine.nurikabe.techniques import TECHNIQUES
from kabe_engine.path import WHAT_IF
from kabe_engine.solving import solve
from kabe_rules import CLEARED, FILLED, LEVELS, BadField, Board

TIERS = {method.id: method.tier for method in (*TECHNIQUES, WHAT_IF)}


def workshop(seed):
    return Workshop(Random(seed), Deadline(), lambda _: None)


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


def is_symmetric(puzzle):
    places = [bool(clue) for clue in puzzle.clues]
    return places == places[::-1]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("width", "height", "symmetric"), [(8, 5, False), (7, 7, True), (4, 5, True)])
def test_a_puzzle_fits_its_order(width, height, symmetric, level):
    puzzle = generate("nurikabe", width, height, level, seed=1, symmetric=symmetric).puzzle
    graded = grade(puzzle)
    assert (puzzle.width, puzzle.height, graded.status, graded.level) == (width, height, "unique", level)
    assert "search" not in graded.techniques
    assert is_symmetric(puzzle) or not symmetric


@pytest.mark.parametrize("level", LEVELS[:-1])
@pytest.mark.parametrize("symmetric", [False, True])
def test_the_smallest_board_has_every_level_but_expert(level, symmetric):
    assert grade(generate("nurikabe", 4, 4, level, seed=0, symmetric=symmetric).puzzle).level == level


@pytest.mark.parametrize("symmetric", [False, True])
def test_expert_is_refused_on_the_smallest_board(symmetric):
    with pytest.raises(BadField, match="4x4 is too small for an expert"):
        check_order("nurikabe", 4, 4, "expert", symmetric)


def test_the_longest_board_is_made():
    assert grade(generate("nurikabe", 4, 30, "medium", seed=0).puzzle).level == "medium"


def test_a_seed_fixes_its_puzzle():
    first, again, other = (generate("nurikabe", 8, 8, "medium", seed=seed).puzzle for seed in (5, 5, 6))
    assert first == again != other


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


def test_the_time_limit_stops_the_largest_order():
    with pytest.raises(OutOfTime, match="30x30 expert"):
        generate("nurikabe", 30, 30, "expert", seed=0, time_limit=0.05)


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
