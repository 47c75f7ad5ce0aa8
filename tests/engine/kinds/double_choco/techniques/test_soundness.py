"""Properties of the Double Choco techniques on seeded random boards, against a brute force."""

import random
from collections import Counter
from itertools import chain

import pytest

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.techniques import POSITION, TECHNIQUES
from kabe_engine.kinds.double_choco.techniques.contradictions import CHECKS
from kabe_engine.logic.propagate import applied, board_of, closure, marks_as_bits, position_of, up_to_tier
from kabe_engine.logic.technique import EVERYWHERE
from kabe_rules import CLEARED, FILLED, Board
from kabe_rules.model.symmetry import SYMMETRIES, source_cells
from tests.engine.kinds.double_choco.boards import random_case
from tests.engine.kinds.double_choco.brute_force import all_solutions
from tests.engine.kinds.double_choco.techniques.cases import BY_ID, sound_cases
from tests.engine.reasons import assert_names_are_true, cells_named

SEED, CASES = 1, 600


def assert_reason_is_true(puzzle, reason):
    """The reason is at most three sentences, and what they name is highlighted and rightly described."""
    text = str(reason.message)
    assert text[0].isupper(), text
    assert text.endswith("."), text
    assert text.count(". ") <= 2, text
    assert cells_named(puzzle, reason.message) or reason.message.id.endswith("unbalanced-board"), text
    assert_names_are_true(puzzle, reason.message, reason.because)


def finds(position):
    return {
        technique.id: [(filled, cleared, explain()) for filled, cleared, explain in technique.find(position)]
        for technique in TECHNIQUES
    }


def test_every_conclusion_holds_in_all_solutions():
    fired = Counter()
    for puzzle, board, solutions in sound_cases(SEED, CASES):
        position = position_of(POSITION, puzzle, board)
        assert position.contradiction() is None
        shared = solutions[0]
        for solution in solutions:
            shared = shared.shared_with(solution)
        walls, joins = marks_as_bits(position, shared)
        for name, deductions in finds(position).items():
            for filled, cleared, reason in deductions:
                fired[name] += 1
                assert filled | cleared, reason.message
                assert not filled & ~walls, (puzzle.to_dict(), board, reason.message)
                assert not cleared & ~joins, (puzzle.to_dict(), board, reason.message)
                assert_reason_is_true(puzzle, reason)
    assert set(fired) == set(BY_ID)


def test_a_contradiction_means_no_solution_and_other_wrong_marks_do_no_harm():
    rng = random.Random(2)
    broken = set()
    for _ in range(500):
        puzzle, board = random_case(rng)
        position = position_of(POSITION, puzzle, board)
        while not position.contradiction():
            deductions = [found for technique in TECHNIQUES for found in technique.find(position)]
            if not deductions:
                break
            for filled, cleared, explain in deductions:
                assert filled | cleared
                assert not filled & cleared
                assert not (filled | cleared) & ~position.undecided
                assert_reason_is_true(puzzle, explain())
            position = applied(position, deductions)
        else:
            assert not all_solutions(puzzle, board)
            for check in CHECKS:
                for _, explain in check(position):
                    broken.add(check)
                    assert_reason_is_true(puzzle, explain())
    assert broken == set(CHECKS)


def test_a_full_board_has_a_contradiction_just_when_the_rules_reject_it():
    rng = random.Random(3)
    verdicts = Counter()
    for puzzle, _, solutions in sound_cases(SEED, CASES):
        rooms = [label for row in puzzle.board_to_dict(solutions[0])["rooms"] for label in row]
        first, second = rng.choice(puzzle.grid.edge_cells)
        merged = puzzle.board_of_rooms([rooms[first] if label == rooms[second] else label for label in rooms])
        flipped = Board(FILLED + CLEARED - mark if rng.random() < 0.05 else mark for mark in merged.marks)
        for board in (merged, flipped):
            solved = puzzle.check(board).status == "solved"
            verdicts[solved] += 1
            assert (position_of(POSITION, puzzle, board).contradiction() is None) == solved
    assert min(verdicts[True], verdicts[False]) > 100


def test_what_a_position_shows_does_not_depend_on_how_it_was_reached():
    rng = random.Random(4)
    for puzzle, board, solutions in sound_cases(SEED, CASES)[1:100:5]:
        position = position_of(POSITION, puzzle, board)
        walls, joins = marks_as_bits(position, solutions[0])
        for slot in rng.sample(range(puzzle.slot_count), puzzle.slot_count):
            assert finds(position) == finds(position_of(POSITION, puzzle, board_of(position)))
            edge = position.slot_bits([slot])
            position = position.after(edge & walls, edge & joins)


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_turning_the_board_changes_nothing_that_is_deduced(tier):
    def deduced(puzzle, sources):
        board = board_of(closure(POSITION.start(puzzle), up_to_tier(TECHNIQUES, tier), Deadline()))
        edges = [frozenset(sources[cell] for cell in ends) for ends in puzzle.grid.edge_cells]
        return dict(zip(edges, board.marks, strict=True))

    for puzzle, _, _ in sound_cases(SEED, CASES)[:150:5]:
        upright = deduced(puzzle, range(puzzle.grid.size))
        for symmetry in SYMMETRIES:
            assert deduced(puzzle.transformed(symmetry), source_cells(puzzle.grid, symmetry)) == upright


def test_a_narrowed_view_finds_only_true_marks_and_the_whole_view_finds_them_all():
    rng, overlooked = random.Random(3), 0
    for puzzle, board, solutions in sound_cases(SEED, CASES)[:150]:
        position = position_of(POSITION, puzzle, board)
        everything = finds(position)
        assert finds(position.narrowed(EVERYWHERE)) == everything
        near = finds(position.narrowed(position.slot_bits([rng.randrange(puzzle.slot_count)])))
        overlooked += near != everything
        for solution in solutions:
            walls, joins = marks_as_bits(position, solution)
            for filled, cleared, _ in chain(*near.values()):
                assert not filled & ~walls | cleared & ~joins
    assert overlooked
