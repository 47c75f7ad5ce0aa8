"""The verdicts and replies, on an exercise of every technique in the real courses."""

from functools import cache

import pytest

from kabe_engine.teaching.course import lessons
from kabe_rules import CLEARED, FILLED, KINDS, UNDECIDED
from kabe_web.features.exercise import replies
from kabe_web.features.exercise.attempt import FALSE, RIGHT, TRUE, Attempt
from kabe_web.features.explanation.proof import ProofStyle
from kabe_web.features.explanation.steps import marks_in

STYLE = ProofStyle("en", 3)


@cache
def exercises(kind):
    return list(
        {each["technique"]: each for lesson in lessons(kind) for each in lesson["exercises"]}.values()
    )


def opposite(slot, mark):
    return slot, FILLED + CLEARED - mark


def open_marks(attempt, board):
    return [(slot, mark) for slot, mark in marks_in(attempt.puzzle, board) if mark and attempt.is_open(slot)]


@pytest.mark.parametrize("kind", KINDS)
def test_every_mark_gets_its_verdict(kind):
    for exercise in exercises(kind):
        attempt = Attempt(exercise)
        answers = open_marks(attempt, exercise["answers"])
        assert answers
        for mark in open_marks(attempt, exercise["solution"]):
            assert attempt.judge([mark]) == (RIGHT if mark in answers else TRUE, *mark)
            assert attempt.judge([opposite(*mark)]) == (FALSE, *opposite(*mark))


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_answer_is_shown_with_a_step_that_makes_it(kind):
    for exercise in [each for each in exercises(kind) if not each["step"]["proof"]]:
        attempt = Attempt(exercise)
        for slot, mark in open_marks(attempt, exercise["answers"]):
            (scene,) = replies.reason(attempt, replies.RIGHT_TITLE, attempt.step_at(slot), STYLE)
            board, rest = replies.with_cells_marked(attempt.puzzle, attempt.board, scene.annotations)
            drawn = [each for _, move in rest.ghosts for each in move]
            assert (
                (slot, mark) in drawn if kind == "double-choco" else (board.marks[slot], drawn) == (mark, [])
            )


def test_one_false_mark_spoils_a_stroke_and_marks_that_are_settled_do_not_count():
    exercise = exercises("nurikabe")[0]
    attempt = Attempt(exercise)
    answers = open_marks(attempt, exercise["answers"])
    right, true = answers[0], next(m for m in open_marks(attempt, exercise["solution"]) if m not in answers)
    assert attempt.judge([true, right]) == (RIGHT, *right)
    assert attempt.judge([right, opposite(*true)]) == (FALSE, *opposite(*true))
    assert attempt.judge([(attempt.puzzle.clue_cells[0], FILLED), (right[0], UNDECIDED)]) is None


def test_with_no_proof_at_hand_the_rules_refute_what_they_can():
    exercise = next(each for each in exercises("nurikabe") if each["technique"] == "no-pool")
    attempt = Attempt(exercise)
    answers = open_marks(attempt, exercise["answers"])
    causes = {
        mark: replies.refutation_by_rules(attempt, *opposite(*mark)).text.id
        for mark in open_marks(attempt, exercise["solution"])
    }
    assert all(causes[mark].startswith("check.nurikabe.") for mark in answers)
    assert "page.exercise.no-refutation" in causes.values()


def test_a_what_if_is_drawn_at_once_with_the_rule_that_breaks():
    attempt = Attempt(next(each for each in exercises("nurikabe") if each["technique"] == "what-if"))
    picture = replies.refutation(attempt, attempt.step, STYLE)[0].annotations
    assert picture.ghosts[0][0] == "supposed"
    assert "fault" in [role for role, _ in picture.outlines]
