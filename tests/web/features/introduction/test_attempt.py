import pytest

from kabe_engine import solve
from kabe_rules import CLEARED, FILLED, KINDS, UNDECIDED
from kabe_web.features.introduction.attempt import Attempt


def at_last_task(kind):
    attempt = Attempt(kind)
    for task in attempt.tasks[:-1]:
        for slot in task.slots:
            assert attempt.task is task
            attempt.play([(slot, task.mark)])
    return attempt


@pytest.mark.parametrize("kind", KINDS)
def test_the_tasks_lead_to_the_only_solution_and_leave_the_end_to_the_newcomer(kind):
    attempt = at_last_task(kind)
    result = solve(attempt.puzzle)
    assert result.status == "unique"
    left = [(s, m) for s, m in enumerate(result.solution.marks) if m == FILLED != attempt.board.marks[s]]
    assert (len(left), attempt.task) == (2, attempt.tasks[-1])
    attempt.play(left)
    assert attempt.task is None


def test_a_mark_elsewhere_is_not_made_and_the_wrong_mark_does_not_pass():
    attempt = Attempt("nurikabe")
    attempt.play([(9, FILLED)])
    assert (attempt.board.marks[9], attempt.remark.id) == (UNDECIDED, "page.introduction.elsewhere")
    attempt.play([(1, FILLED), (4, CLEARED)])
    assert (attempt.number, attempt.remark) == (0, "")


def test_the_wrong_ending_shows_the_broken_rule_and_can_be_mended():
    attempt = at_last_task("nurikabe")
    attempt.play([(8, FILLED), (9, FILLED)])
    assert (attempt.remark.id, sorted(attempt.faulty_cells)) == ("page.introduction.broken", [4, 5, 8, 9])
    attempt.play([(4, UNDECIDED)])
    assert attempt.remark.id == "page.introduction.settled"
    attempt.play([(9, UNDECIDED), (11, FILLED)])
    assert attempt.task is None
