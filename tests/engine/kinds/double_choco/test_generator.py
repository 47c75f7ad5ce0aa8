from dataclasses import replace
from functools import cache
from statistics import median

import pytest

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.generate import checked_spec, generate
from kabe_engine.generator.protocol import PuzzleSpec
from kabe_engine.kinds.double_choco.generator import candidates, steps_wanted
from kabe_engine.kinds.double_choco.generator.builder import Builder
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import EASY
from kabe_engine.kinds.double_choco.generator.thinning import thinned
from kabe_engine.kinds.double_choco.generator.trial_solve import TrialSolve, solve_whole_draft
from kabe_engine.kinds.double_choco.techniques.edges import edge_grid
from kabe_engine.solver.solve import solve
from kabe_engine.teaching.grade import grade, graded_rounds
from kabe_rules import CLEARED, BadField
from kabe_rules.model.regions import edge_regions
from tests.engine.support import is_symmetric, seeded_context
from tests.rules.causes import refusal

KIND = "double-choco"


def first_candidate(spec, seed):
    return next(candidates(spec, seeded_context(seed)))


@cache
def easy_draft(symmetric):
    return Builder(EASY, 1, seeded_context(0)).filled(Draft(edge_grid(8, 6), symmetric))


@cache
def sample(tier):
    return [first_candidate(PuzzleSpec(10, 10, tier), seed) for seed in range(3)]


def halves_of(puzzle):
    rooms, _ = edge_regions(puzzle.grid, [mark == CLEARED for mark in solve(puzzle).solution.marks])
    return [[sorted(cell for cell in room if puzzle.gray[cell] == gray) for gray in (0, 1)] for room in rooms]


def test_a_long_narrow_board_is_filled():
    assert grade(first_candidate(PuzzleSpec(30, 4, 3), 0)).level == "medium"


@pytest.mark.parametrize(
    ("width", "height", "level", "symmetric", "reason", "more"),
    [
        (5, 5, "easy", False, "odd-area", {"count": 25}),
        (17, 17, "medium", True, "odd-area", {"count": 289}),
    ],
)
def test_what_cannot_be_made_is_refused(width, height, level, symmetric, reason, more):
    cause = (f"generate.double-choco.{reason}", {"width": width, "height": height, **more})
    assert refusal(BadField, checked_spec, KIND, width, height, level, symmetric) == cause


@pytest.mark.parametrize("symmetric", [False, True])
def test_the_smallest_board_has_an_expert_puzzle(symmetric):
    puzzle = generate(KIND, 4, 4, "expert", seed=0, symmetric=symmetric).puzzle
    assert grade(puzzle).level == "expert"
    assert is_symmetric(puzzle) or not symmetric


def test_seeds_give_different_puzzles():
    assert len({puzzle.canonical() for puzzle in sample(2)}) == len(sample(2))


def test_progress_is_reported_for_each_room():
    reports = []
    puzzle = next(candidates(PuzzleSpec(6, 6, 2), replace(seeded_context(0), progress=reports.append)))
    assert len(reports) >= len(halves_of(puzzle))
    assert min(reports) == 0
    assert 0.5 < max(reports) <= 1


@pytest.mark.parametrize("tier", [2, 3, 4])
def test_ten_by_ten_looks_like_published_puzzles(tier):
    puzzles = sample(tier)
    clues = [[clue for clue in puzzle.clues if clue] for puzzle in puzzles]
    alike = [[puzzle.gray[a] == puzzle.gray[b] for a, b in puzzle.grid.edge_cells] for puzzle in puzzles]
    assert 8 <= median(map(len, clues)) <= 20
    assert 0.10 <= median(sum(clue <= 2 for clue in each) / len(each) for each in clues) <= 0.69
    assert 4 <= median(map(max, clues)) <= 9
    assert 0.52 <= median(sum(each) / len(each) for each in alike) <= 0.73


@pytest.mark.parametrize("tier", [2, 3, 4])
def test_rooms_are_varied_and_hidden(tier):
    unclued, opposite, hidden = [], [], []
    for puzzle in sample(tier):
        grid = puzzle.grid
        fields, _ = edge_regions(grid, [puzzle.gray[a] == puzzle.gray[b] for a, b in grid.edge_cells])
        for white, gray in halves_of(puzzle):
            unclued.append(not any(puzzle.clues[cell] for cell in white + gray))
            opposite.append(len({a - b for a, b in zip(white, gray, strict=True)}) > 1)
            hidden += [half not in map(sorted, fields) for half in (white, gray)]
    assert sum(unclued) > 0.1 * len(unclued)
    assert sum(opposite) > 0.25 * len(opposite)
    assert sum(hidden) > 0.8 * len(hidden)


@pytest.mark.parametrize("tier", [2, 3, 4])
def test_the_level_is_no_accident(tier):
    tiers = [[found.method.tier for found in graded_rounds(Deadline(), puzzle)[1]] for puzzle in sample(tier)]
    assert {max(each) for each in tiers} == {tier}
    assert median(each.count(tier) for each in tiers) >= steps_wanted(PuzzleSpec(10, 10, tier)) > 3


def test_rooms_are_placed_far_from_a_start_cell_that_is_covered():
    grid = edge_grid(6, 6)
    draft = Draft(grid, False).with_room(grid.bit(35), grid.bit(34))
    assert Builder(EASY, grid.bit(35), seeded_context(0)).proposals(draft).anchor == grid.bit(0)


def test_the_rooms_placed_are_the_solution():
    draft = easy_draft(False)
    placed = sorted(draft.grid.cells(room) for room in draft.rooms)
    assert sorted(sorted(white + gray) for white, gray in halves_of(draft.puzzle())) == placed


@pytest.mark.parametrize("symmetric", [False, True])
def test_removing_a_room_keeps_the_rest_solvable(symmetric):
    whole = easy_draft(symmetric)
    for room in whole.rooms:
        draft = whole.without(room)
        assert TrialSolve(draft, draft.placed, Deadline()).finishes(draft.placed, EASY.tier)
        assert draft.opposite(draft.clued) == draft.clued or not symmetric


def test_a_full_solve_names_the_room_that_cannot_be_found():
    # Four cells coloured like a chessboard pair up in two ways.
    grid = edge_grid(2, 2)
    draft = Draft(grid, False).with_room(grid.bit(0), grid.bit(1)).with_room(grid.bit(3), grid.bit(2))
    assert solve_whole_draft(draft, 5, Deadline()).stuck == [draft.rooms[-1]]


def test_thinning_drops_clues_and_keeps_the_tier():
    draft = easy_draft(True)
    crowded = replace(draft, clued=draft.placed)
    thinner = thinned(crowded, EASY, seeded_context(0))
    assert thinner.clued.bit_count() < 2 * len(draft.rooms)
    assert is_symmetric(thinner.puzzle())
    assert grade(thinner.puzzle()).level in ("beginner", "easy")
