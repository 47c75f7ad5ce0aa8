from random import Random
from statistics import median

import pytest

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.generate import generate
from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.kinds.nurikabe.generator import candidates
from kabe_engine.kinds.nurikabe.generator.ambiguity import has_second_solution, swappable_cells
from kabe_engine.kinds.nurikabe.generator.deduction_log import deduce
from kabe_engine.kinds.nurikabe.generator.edits import legal_edit
from kabe_engine.kinds.nurikabe.generator.first_draft import first_draft
from kabe_engine.kinds.nurikabe.generator.style import random_style
from kabe_engine.solver.solve import solve
from kabe_engine.teaching.grade import grade, graded_rounds
from kabe_rules import CLEARED, FILLED, LEVELS, BadField, Board
from tests.engine.support import is_symmetric, seeded_context
from tests.rules.causes import refusal


def drafted(spec, seed):
    context = seeded_context(seed)
    return first_draft(spec, random_style(spec, 0, context.random), context)


def random_walk(spec, steps):
    """The drafts of a random walk, which keeps every change."""
    draft, random = drafted(spec, 0), Random(0)
    for _ in range(steps):
        if changed := legal_edit(draft, draft.grid.all, random):
            draft = changed
            yield draft


def board_of(draft):
    cells = range(draft.grid.width * draft.grid.height)
    return Board(CLEARED if draft.land & draft.grid.bit(cell) else FILLED for cell in cells)


def test_the_smallest_board_has_no_expert_puzzle():
    assert (
        refusal(BadField, generate, "nurikabe", 4, 4, "expert")[0] == "generate.nurikabe.too-small-for-expert"
    )


def test_the_longest_board_is_made():
    assert grade(generate("nurikabe", 4, 30, "medium", seed=0).puzzle).level == "medium"


@pytest.mark.parametrize("tier", [2, 3, 4])
def test_puzzles_look_like_published_ones_and_need_their_tier_often(tier):
    puzzles = [next(candidates(PuzzleSpec(10, 10, tier), seeded_context(seed))) for seed in range(3)]
    clues = [[clue for clue in puzzle.clues if clue] for puzzle in puzzles]
    assert 9 <= median(map(len, clues)) <= 16
    assert median(sum(clue <= 2 for clue in each) / len(each) for each in clues) <= 0.54
    assert 4 <= median(map(max, clues)) <= 11
    assert 41 <= median(map(sum, clues)) <= 50
    for puzzle in puzzles:
        rounds = graded_rounds(Deadline(), puzzle)[1]
        assert sum(found.step_count for found in rounds if found.method.tier == tier) >= 4


def test_progress_is_reported_as_a_fraction():
    reports = []
    next(candidates(PuzzleSpec(9, 9, 3), GeneratorContext(Random(0), Deadline(), reports.append)))
    assert 0 <= min(reports) < max(reports) <= 1


@pytest.mark.parametrize(
    "spec", [PuzzleSpec(4, 4, 5), PuzzleSpec(9, 6, 3), PuzzleSpec(5, 5, 4, True), PuzzleSpec(8, 7, 2, True)]
)
def test_every_change_leaves_a_solved_board(spec):
    drafts = list(random_walk(spec, 1500))
    assert len(drafts) > 100
    for draft in drafts:
        puzzle = draft.puzzle()
        assert puzzle.check(board_of(draft)).status == "solved"
        assert max(puzzle.clues) <= draft.largest
        assert is_symmetric(puzzle) or not spec.symmetric


def test_a_swappable_cell_means_a_second_solution():
    drafts = [
        draft for draft in random_walk(PuzzleSpec(5, 5, 3), 300) if swappable_cells(draft, draft.grid.all)
    ]
    assert len(drafts) > 20
    assert {solve(draft.puzzle()).status for draft in drafts} == {"multiple"}


def test_a_second_solution_is_found_exactly_where_there_is_one():
    drafts = list(random_walk(PuzzleSpec(5, 5, 3), 150))
    found = {
        (has_second_solution(d, d.grid.all - sum(d.islands), Deadline()), solve(d.puzzle()).status)
        for d in drafts
    }
    assert found == {(True, "multiple"), (False, "unique")}


def test_a_change_costs_only_the_marks_that_may_depend_on_it():
    draft = drafted(PuzzleSpec(20, 20, 1), 0)
    log = deduce(draft, 2, Deadline())
    before = sum(entry.cells for entry in log.rounds)
    changed = before & -before
    after = sum(entry.cells for entry in log.unaffected_rounds(changed))
    assert not after & (draft.grid.grow(changed) | ~before)
    assert after.bit_count() > before.bit_count() / 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("width", "height"), [(7, 7), (4, 5)])
def test_symmetric_clues_fit_odd_and_tiny_boards(width, height, level):
    assert is_symmetric(generate("nurikabe", width, height, level, seed=1, symmetric=True).puzzle)
