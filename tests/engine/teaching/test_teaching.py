"""Hints, walkthroughs and grades, for every kind."""

import random
from itertools import islice

import pytest

from benchmarks.large import side_by_side
from kabe_engine import explain, grade, hint, solve
from kabe_engine.kinds.registry import Engine, engine_of
from kabe_engine.logic.solve_path import SolvePath
from kabe_engine.logic.technique import Methods
from kabe_engine.teaching import solutions
from kabe_engine.teaching import walkthrough as explaining
from kabe_engine.teaching.guide import guide
from kabe_engine.teaching.hint import with_finished_regions
from kabe_rules import CLEARED, FILLED, KINDS, LEVELS, UNDECIDED, read
from kabe_rules.model.symmetry import SYMMETRIES
from kabe_server import catalogue
from tests.engine.kinds.double_choco.boards import random_case
from tests.engine.support import Countdown, easiest


@pytest.fixture(params=[(kind, level) for kind in KINDS for level in LEVELS], ids="-".join)
def puzzle(request):
    return easiest(*request.param)


def replayed(puzzle, steps):
    board = puzzle.start_board()
    for step in steps:
        assert step.move
        assert all(board.marks[slot] == UNDECIDED for slot, _ in step.move)
        board = board.after(step.move)
    return board


def test_a_walkthrough_marks_each_slot_once_and_ends_at_the_solution(puzzle):
    result = explain(puzzle)
    assert result.status == "unique"
    assert replayed(puzzle, result.steps) == solve(puzzle).solution
    singles = [part for step in result.steps for part in step.parts or [step]]
    assert replayed(puzzle, singles) == solve(puzzle).solution


@pytest.mark.parametrize("kind", KINDS)
def test_a_what_if_shows_its_chain_and_concludes_the_opposite(kind):
    example = engine_of(kind).examples["what-if"]
    puzzle = read(example.puzzle)
    step = hint(puzzle, puzzle.board_from_dict(example.board)).step
    assumption, *_, breach = step.chain
    ((slot, assumed),) = assumption.move
    assert step.move == ((slot, FILLED + CLEARED - assumed),)
    assert (breach.technique, breach.move) == ("contradiction", ())


@pytest.mark.parametrize("kind", KINDS)
def test_a_10x10_reads_as_15_to_40_steps_where_it_needs_no_proof(kind):
    entries = [e for e in catalogue.entries(kind) if (e.puzzle.width, e.puzzle.height) == (10, 10)]
    walks = [
        explain(entry.puzzle).steps
        for entry in entries[::6]
        if entry.level != "expert" and entry.path.hardest <= 2
    ]
    assert not any(step.parts and step.proof for steps in walks for step in steps)
    assert not any(part.proof for steps in walks for step in steps for part in step.parts)
    lengths = [len(steps) for steps in walks if not any(step.proof for step in steps)]
    assert 15 <= min(lengths) <= max(lengths) <= 40


def test_without_techniques_every_step_admits_to_search(monkeypatch):
    monkeypatch.setattr(Engine, "methods", Methods(()))
    monkeypatch.setattr("kabe_engine.logic.prover.Prover.smallest", lambda *_: None)
    puzzle = read("4x2:2b1.d")
    steps = explain(puzzle).steps
    assert {(step.technique, step.tier) for step in steps} == {("search", 6)}
    assert replayed(puzzle, steps) == solve(puzzle).solution
    assert (grade(puzzle).level, grade(puzzle).hardest) == ("expert", None)


def test_with_several_solutions_a_walkthrough_ends_at_what_they_share():
    puzzle = read("3x3:d2d")
    result = explain(puzzle)
    assert result.status == "multiple"
    assert str(replayed(puzzle, result.steps)) == "#-#-.-#-#"


@pytest.mark.parametrize("seed", range(4))
def test_proofs_that_go_before_the_shared_marks_end_at_them_too(seed, monkeypatch):
    monkeypatch.setattr(solutions, "CHECKS_FOR_CERTAIN", 0)
    rng = random.Random(seed)
    drafts = (random_case(rng)[0] for _ in range(1_000))
    for draft in islice((draft for draft in drafts if solve(draft, count=3).count == 3), 3):
        result, certain = explain(draft), solve(draft, certain=True).certain
        assert (result.status, replayed(draft, result.steps)) == ("multiple", certain)
        assert hint(draft, certain).status in ("multiple", "solved")


def test_proofs_do_not_wait_for_shared_marks_that_are_slow_to_find(monkeypatch):
    monkeypatch.setattr(solutions, "CHECKS_FOR_CERTAIN", 100)
    draft = side_by_side.build([entry.puzzle for entry in catalogue.entries("double-choco")], 30, seed=0)
    engine, deadline = engine_of(draft.kind), Countdown(20_000)
    path = SolvePath(engine.position.start(draft), engine.methods, deadline)
    assert any(found.proof for found in solutions.Solutions(draft, None, deadline).rounds(path))


def test_with_no_solution_there_are_no_hints_or_grades():
    puzzle = read("2x2:1b1")
    assert hint(puzzle).status == "none"
    assert grade(puzzle).to_dict() == {"status": "none"} | dict.fromkeys(
        ("level", "score", "techniques", "hardest")
    )


def test_a_walkthrough_that_runs_out_of_time_keeps_its_steps():
    puzzle = easiest("nurikabe", "easy")
    *_, result = explaining.explain_stages(puzzle, Countdown(12))
    board = replayed(puzzle, result.steps)
    assert result.status == "timeout"
    assert puzzle.start_board() != board == board.shared_with(solve(puzzle).solution)


def test_following_hints_solves_the_puzzle(puzzle):
    rng = random.Random(3)
    solution = solve(puzzle).solution
    board = puzzle.start_board().after([pair for pair in enumerate(solution.marks) if rng.random() < 0.1])
    while (result := hint(puzzle, board)).status == "step":
        assert all(board.marks[slot] == UNDECIDED for slot, _ in result.step.move)
        board = board.after(result.step.move)
    assert result.status == "solved"
    assert board.shared_with(solution) == board


def test_a_mistake_comes_first(puzzle):
    slot = puzzle.start_board().marks.index(UNDECIDED)
    wrong = FILLED + CLEARED - solve(puzzle).solution.marks[slot]
    result = hint(puzzle, puzzle.start_board().after([(slot, wrong)]))
    assert result.status == "mistake"
    assert [(at, mark) for at, mark in enumerate(result.mistakes.marks) if mark] == [(slot, wrong)]


def test_with_several_solutions_only_marks_that_clash_are_mistakes():
    puzzle = read("3x3:d2d")
    for cells in (["-.-", "---", "--."], ["---", "---", "-.."], ["---", ".--", "--."], ["---", "--.", "--."]):
        result = hint(puzzle, puzzle.board_from_dict({"cells": cells}))
        assert result.to_dict()["mistakes"] == {"cells": ["---", "---", "--."]}


def test_a_hint_says_when_solutions_differ_from_here():
    puzzle = read("3x3:d2d")
    assert hint(puzzle, puzzle.board_from_dict({"cells": ["#-#", "---", "#-#"]})).status == "multiple"


def test_a_hint_is_near_the_last_move():
    puzzle = read("9x2:1a1a1a1a1.i")
    assert [hint(puzzle, near=cell).step.because for cell in (0, 8)] == [(0,), (8,)]


def test_no_hint_is_about_the_inside_of_a_finished_room():
    puzzle = read("4x2:2c.b11:d.1")
    result = hint(puzzle, puzzle.board_from_dict({"right": ["-#-", "-#-"], "down": ["----"]}))
    assert all(cell % 4 >= 2 for slot, _ in result.step.move for cell in puzzle.slot_cells(slot))


def test_an_enclosed_question_mark_is_not_taken_for_a_finished_island():
    puzzle = read(
        {"kind": "nurikabe", "width": 4, "height": 2, "clues": [["?", None, None, None], [None] * 4]}
    )
    board = puzzle.board_from_dict({"cells": [".-#-", "###-"]})
    assert (
        with_finished_regions(
            puzzle, board, puzzle.check(board), puzzle.board_from_dict({"cells": ["..##", "####"]})
        )
        == board
    )


@pytest.mark.parametrize("level", LEVELS[:-1])
@pytest.mark.parametrize("kind", KINDS)
def test_turning_or_mirroring_changes_no_grade(kind, level):
    """Experts take seconds each. The tests of proofs turn a small board that needs splits."""
    puzzle = easiest(kind, level)
    grades = [grade(puzzle.transformed(symmetry)).to_dict() for symmetry in SYMMETRIES]
    assert grades == [grades[0]] * 8


@pytest.mark.parametrize("kind", KINDS)
def test_each_example_of_the_guide_shows_its_own_technique(kind):
    entries = guide(kind)
    assert [entry["step"]["technique"] for entry in entries] == [entry["technique"] for entry in entries]
    assert [entry["tier"] for entry in entries] == sorted(entry["tier"] for entry in entries)


def test_a_wrong_solution_never_leaves_the_engine(monkeypatch):
    class Careless:
        def __init__(self, puzzle, board, deadline):
            self.board = board.after([(1, FILLED)])

        def find(self, unlike):
            return self.board

    monkeypatch.setattr(engine_of("nurikabe"), "search", Careless)
    with pytest.raises(AssertionError, match="wrong solution"):
        solve(read("2x1:2a"))
