from dataclasses import replace
from functools import cache
from random import Random
from statistics import median

import pytest

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.generate import checked_spec, generate
from kabe_engine.generator.protocol import PuzzleSpec
from kabe_engine.generator.theme import Theme
from kabe_engine.kinds.double_choco.generator import candidates, patterns
from kabe_engine.kinds.double_choco.generator.cluing import clued
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.first_draft import laid_draft
from kabe_engine.kinds.double_choco.generator.ideas import random_style
from kabe_engine.kinds.double_choco.techniques.edges import edge_grid
from kabe_engine.solver.solve import solve
from kabe_engine.teaching.grade import grade, graded_rounds
from kabe_rules import CLEARED, FILLED, LEVELS, BadField, Board
from kabe_rules.model.regions import edge_regions
from kabe_server import catalogue
from tests.engine.support import is_symmetric, seeded_context
from tests.rules.causes import refusal

KIND = "double-choco"


def first_candidate(spec, seed):
    return next(candidates(spec, seeded_context(seed)))


def drafted(spec, **changes):
    context = seeded_context(0)
    return laid_draft(Draft(replace(random_style(spec, 99, context.random), **changes), (), 0, 0), context)


@cache
def sample(tier):
    return [generate(KIND, 8, 8, LEVELS[tier - 1], seed=seed).puzzle for seed in range(2)]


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


def test_the_rooms_of_featured_puzzles_are_varied_and_hidden():
    unclued, opposite, hidden = [], [], []
    for puzzle in [entry.puzzle for entry in catalogue.entries(KIND) if entry.is_featured][100:340:12]:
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
    assert median(each.count(tier) for each in tiers) >= 2


@pytest.mark.parametrize(
    "theme", [Theme(), Theme(symmetry="both"), Theme(values=frozenset({2, 3}), clues={7: 3}, symmetry="turn")]
)
def test_every_change_leaves_a_solved_board_that_fits_the_theme(theme):
    draft, random, changes = drafted(PuzzleSpec(6, 6, 3, theme)), Random(0), 0
    for _ in range(150):
        if edited := draft.edited(draft.grid.all, random):
            draft, changes = edited, changes + 1
            puzzle, walls = draft.puzzle(), draft.grid.slots(draft.solution[0])
            board = Board(FILLED if slot in walls else CLEARED for slot in range(puzzle.slot_count))
            assert puzzle.check(board).status == "solved"
            assert theme.fits(puzzle)
    assert changes > 30


def test_only_chequered_ones_side_by_side_are_plainly_ambiguous():
    draft = drafted(PuzzleSpec(4, 4, 3))
    rooms = draft.grid.bits([0, 1]), draft.grid.bits([4, 5])
    chequered, striped = (
        replace(draft, rooms=rooms, gray=draft.grid.bits(gray)) for gray in ([0, 5], [0, 4])
    )
    assert chequered.is_plainly_ambiguous(draft)
    assert not striped.is_plainly_ambiguous(draft)


def test_cluing_leaves_few_clues_and_keeps_the_tier():
    bare = drafted(PuzzleSpec(8, 6, 2))
    draft = clued(replace(bare, style=bare.style.with_most_clues(0)), 2, seeded_context(0))
    assert draft.clued.bit_count() < 1.3 * len(draft.rooms)
    assert grade(draft.puzzle()).level in ("beginner", "easy")


@pytest.mark.parametrize("seed", range(3))
def test_a_crowded_draft_is_not_given_up_for_its_look(seed):
    assert clued(drafted(PuzzleSpec(6, 6, 3)), 3, seeded_context(seed), crowded=True)


@pytest.mark.parametrize(
    ("pattern", "trait"),
    [
        (patterns.striped, "stripes"),
        (patterns.tiled, "tiles"),
        (patterns.mosaic, "mosaic"),
        (patterns.framed, "frame"),
        (patterns.pictured, "picture"),
    ],
)
def test_a_pattern_is_recognised(pattern, trait):
    grid = edge_grid(10, 10)
    for seed in range(8):
        plan = pattern(grid, Random(seed))
        assert f"trait.{trait}" in [each.id for each in patterns.pattern_traits(grid, plan.gray)]


@pytest.mark.parametrize("seed", range(3))
def test_rooms_keep_a_symmetric_gray(seed):
    grid = edge_grid(6, 6)
    draft = drafted(PuzzleSpec(6, 6, 3), colours=patterns.symmetric(grid, Random(seed)))
    assert "trait.symmetric-gray" in [each.id for each in patterns.pattern_traits(grid, draft.gray)]


def test_seeds_pick_every_sort_of_idea_and_a_theme_gets_none():
    def ideas(theme):
        styles = [random_style(PuzzleSpec(10, 10, 3, theme), 0, Random(seed)) for seed in range(150)]
        found = [
            (s.colours.gray, s.colours.symmetries, s.shape, s.plan.images[1][1:], s.plan.pinned)
            for s in styles
        ]
        return [sum(map(bool, column)) for column in zip(*found, strict=True)]

    assert all(0 < count < 75 for count in ideas(Theme()))
    assert not any(ideas(Theme(values=frozenset({2, 3}))))
