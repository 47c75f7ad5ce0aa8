from random import Random

import pytest

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.deduction_log import deduce
from kabe_engine.generator.generate import generate
from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.generator.theme import Theme
from kabe_engine.kinds.nurikabe.generator import candidates
from kabe_engine.kinds.nurikabe.generator.ambiguity import swappable_cells
from kabe_engine.kinds.nurikabe.generator.edits import legal_edit
from kabe_engine.kinds.nurikabe.generator.first_draft import first_draft
from kabe_engine.kinds.nurikabe.generator.ideas import random_style
from kabe_engine.solver.solve import solve
from kabe_engine.teaching.grade import grade, graded_rounds
from kabe_rules import CLEARED, FILLED, LEVELS, BadField, Board
from tests.engine.support import is_symmetric, seeded_context
from tests.rules.causes import refusal


def drafted(spec, seed):
    context = seeded_context(seed)
    return first_draft(random_style(spec, 0, context.random), context)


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
def test_the_level_is_no_accident(tier):
    puzzles = [generate("nurikabe", 8, 8, LEVELS[tier - 1], seed=seed).puzzle for seed in range(2)]
    rounds = [found for puzzle in puzzles for found in graded_rounds(Deadline(), puzzle)[1]]
    # One puzzle may fall short, since the grader can take another way than the generator did.
    assert sum(found.step_count for found in rounds if found.method.tier == tier) > len(puzzles)


def test_progress_is_reported_as_a_fraction():
    reports = []
    next(candidates(PuzzleSpec(9, 9, 3), GeneratorContext(Random(0), Deadline(), reports.append)))
    assert 0 <= min(reports) < max(reports) <= 1


@pytest.mark.parametrize(
    "spec",
    [
        PuzzleSpec(4, 4, 5),
        PuzzleSpec(9, 6, 3),
        PuzzleSpec(5, 5, 4, Theme(symmetry="turn")),
        PuzzleSpec(8, 7, 2, Theme(symmetry="mirror")),
        PuzzleSpec(9, 9, 3, Theme(symmetry="both")),
        PuzzleSpec(6, 6, 3, Theme(positions=frozenset({0, 9, 19, 29, 32}))),
    ],
)
def test_every_change_leaves_a_solved_board(spec):
    drafts = list(random_walk(spec, 1500))
    assert len(drafts) > 50
    for draft in drafts:
        puzzle = draft.puzzle()
        assert puzzle.check(board_of(draft)).status == "solved"
        assert max(puzzle.clues) <= draft.style.largest
        assert spec.theme.fits(puzzle)


def test_a_swappable_cell_means_a_second_solution():
    drafts = [
        draft for draft in random_walk(PuzzleSpec(5, 5, 3), 300) if swappable_cells(draft, draft.grid.all)
    ]
    assert len(drafts) > 20
    assert {solve(draft.puzzle()).status for draft in drafts} == {"multiple"}


def test_a_second_solution_is_found_exactly_where_there_is_one():
    drafts = list(random_walk(PuzzleSpec(5, 5, 3), 150))
    found = {
        (deduce(d, 1, Deadline()).has_one_solution(Deadline()), solve(d.puzzle()).status) for d in drafts
    }
    assert found == {(False, "multiple"), (True, "unique")}


def test_a_change_costs_only_the_marks_that_may_depend_on_it():
    draft = drafted(PuzzleSpec(16, 16, 1, Theme(symmetry="none")), 0)
    log, random = deduce(draft, 2, Deadline()), Random(0)
    edited = next(filter(None, (draft.edited(draft.grid.all, random) for _ in range(500))))
    before = sum(entry.slots for entry in log.rounds)
    after = sum(entry.slots for entry in log.unaffected_rounds(edited))
    assert not after & (draft.grid.grow(edited.differences(draft)) | ~before)
    assert after.bit_count() > before.bit_count() / 3


@pytest.mark.parametrize("level", LEVELS[:-1])
@pytest.mark.parametrize(("width", "height"), [(7, 7), (4, 5)])
def test_symmetric_clues_fit_odd_and_tiny_boards(width, height, level):
    assert is_symmetric(generate("nurikabe", width, height, level, seed=1, symmetric=True).puzzle)


def test_seeds_pick_every_sort_of_idea_and_a_theme_gets_none():
    def ideas(theme):
        styles = [random_style(PuzzleSpec(10, 10, 3, theme), 0, Random(seed)) for seed in range(150)]
        found = [
            (s.giant, s.run, s.plan.values - theme.values, s.plan.images[1][1:], s.plan.pinned)
            for s in styles
        ]
        return [sum(map(bool, column)) for column in zip(*found, strict=True)]

    assert all(0 < count < 75 for count in ideas(Theme()))
    assert not any(ideas(Theme(values=frozenset({2, 3}))))
