"""A kind that only the tests register is solved, hinted, explained and graded by the shared code."""

import pytest

from kabe_engine import explain, grade, hint, solve
from kabe_engine.kinds.registry import register_engine
from kabe_engine.teaching.guide import guide
from kabe_rules import CLEARED, FILLED, read
from kabe_rules.kinds.registry import Kind
from tests.toy_kind.rules import Lamps, LampsNotation, LampsPainter, registered

EASY = "4x2:2c.d"
NEEDS_WHAT_IF = "3x3:b1.21a.b1"


@pytest.fixture(autouse=True)
def _lamps():
    register_engine("lamps", "tests.toy_kind.engine")
    with registered():
        yield


def lamps(descriptor):
    return read(descriptor, "lamps")


@pytest.mark.parametrize(
    ("descriptor", "status", "certain"),
    [(EASY, "unique", ".#..#..."), ("4x1:a1b", "multiple", "-.-."), ("3x1:a3a", "none", None)],
)
def test_it_is_solved(descriptor, status, certain):
    result = solve(lamps(descriptor), certain=True)
    assert (result.status, result.certain and str(result.certain)) == (status, certain)


def test_a_hint_gives_the_next_step_in_its_own_words():
    puzzle = lamps(EASY)
    step = hint(puzzle, puzzle.board_from_dict({"cells": [".-..", "-..."]})).step
    assert (step.technique, step.because, step.move) == ("clue-needs-all", (0,), ((1, FILLED), (4, FILLED)))
    assert step.name == "Every cell needed"
    assert step.text == "The 2 at row 1, column 1 needs a lamp on each of its free neighbours."


def test_a_hint_shows_a_wrong_mark():
    puzzle = lamps(EASY)
    result = hint(puzzle, puzzle.start_board().after([(1, CLEARED)]))
    assert (result.status, str(result.mistakes)) == ("mistake", "-.------")


@pytest.mark.parametrize("descriptor", [EASY, NEEDS_WHAT_IF])
def test_its_walkthrough_ends_at_the_solution(descriptor):
    puzzle = lamps(descriptor)
    result = explain(puzzle)
    board = puzzle.start_board().after([mark for step in result.steps for mark in step.move])
    assert (result.status, board) == ("unique", solve(puzzle).solution)
    assert all(step["text"].endswith(".") for step in result.to_dict()["steps"])


def test_the_shared_what_if_speaks_of_its_marks_and_its_rules():
    [step] = [step for step in explain(lamps(NEEDS_WHAT_IF)).steps if step.technique == "what-if"]
    assert {each.message.arguments["mark"].id for each in (step, step.chain[0])} == {
        "lamps.lamp",
        "lamps.empty",
    }
    assert step.chain[-1].message.id == "lamps.wrong-count"


def test_it_is_graded_by_its_hardest_step():
    easy, hard = grade(lamps(EASY)), grade(lamps(NEEDS_WHAT_IF))
    assert (easy.level, easy.techniques) == ("easy", {"far-from-clues": 1, "clue-needs-all": 1})
    assert (hard.level, hard.techniques["what-if"]) == ("hard", 1)
    assert easy.score < hard.score


def test_its_guide_shows_each_technique():
    shown = [entry["step"]["technique"] for entry in guide("lamps")]
    assert shown == ["far-from-clues", "clue-met", "clue-needs-all", "what-if"]


def test_a_kind_cannot_have_a_second_engine():
    with pytest.raises(ValueError, match="already has its engine"):
        register_engine("nurikabe", "tests.toy_kind.engine")


def test_a_kind_with_no_engine_is_refused_by_name():
    class Guest(Lamps):
        kind = "guest"

    with registered(Kind(Guest, LampsNotation, LampsPainter)), pytest.raises(LookupError, match="guest"):
        solve(Guest(2, 1, [1, 0]))
