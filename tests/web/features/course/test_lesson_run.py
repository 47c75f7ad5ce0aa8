import pytest

from kabe_web.features.course.lesson_run import LessonRun, starting_part

LESSON = {
    "techniques": ["a", "b"],
    "ideas": [{"technique": "a"}, {"technique": "b"}],
    "exercises": [{"technique": name, "number": n} for name in "ab" for n in range(5)],
}


def test_two_found_moves_are_enough_and_the_rest_stay_on_offer():
    run, can_go_on = LessonRun(LESSON, 1), []
    for was_found in (True, False, True):
        run.finish_exercise(was_found)
        can_go_on.append(run.can_go_on)
    assert can_go_on == [False, False, True]
    assert run.exercises_left == LESSON["exercises"][8:]


def test_a_learner_who_is_shown_every_answer_is_not_stuck():
    run = LessonRun(LESSON, 0)
    for _ in range(5):
        assert not run.can_go_on
        run.finish_exercise(False)
    assert run.can_go_on


@pytest.mark.parametrize(
    ("asked_for", "passed", "part"),
    [("", "", 0), ("", "a", 1), ("", "ab", 0), ("a", "a", 0), ("puzzle", "", 2), ("z", "a", 1)],
)
def test_a_lesson_opens_where_the_address_says_or_where_it_was_left(asked_for, passed, part):
    assert starting_part(["a", "b"], asked_for, list(passed)) == part
