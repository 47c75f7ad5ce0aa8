import pytest

from kabe_engine import solve
from kabe_engine.solver.solve import count_stages
from kabe_rules import CLEARED, KINDS, BadField, read
from tests.engine.setting.drafts import all_solutions, small_drafts
from tests.engine.support import Countdown

LOOSE = read("4x4:e6j")


@pytest.mark.parametrize("kind", KINDS)
def test_the_solutions_are_those_of_brute_force_each_once(kind):
    assert max(len(solutions) for _, solutions in small_drafts(kind)) > 10
    for draft, solutions in small_drafts(kind):
        result = solve(draft, count=1000)
        assert sorted(each.marks for each in result.solutions) == sorted(each.marks for each in solutions)
        assert result.counted_all


def test_a_count_stops_at_its_limit_and_says_whether_that_is_all():
    total = len(all_solutions(LOOSE))
    for limit in (1, 2, total - 1, total, total + 1):
        result = solve(LOOSE, count=limit)
        assert (result.status, result.count, result.counted_all) == (
            "multiple",
            min(limit, total),
            limit >= total,
        )


def test_a_count_keeps_the_boards_marks():
    board = LOOSE.start_board().after([(6, CLEARED)])
    keeping = [each for each in all_solutions(LOOSE) if each.marks[6] == CLEARED]
    assert solve(LOOSE, board, count=1000).count == len(keeping) < len(all_solutions(LOOSE))


def test_a_count_that_runs_out_of_time_keeps_what_it_found():
    *_, result = count_stages(LOOSE, None, False, 1000, Countdown(300))
    assert 2 <= result.count < len(all_solutions(LOOSE))
    assert (result.status, result.counted_all) == ("multiple", False)


@pytest.mark.parametrize("count", [0, 1001, 2.5, "3", True])
def test_a_bad_count_is_refused(count):
    with pytest.raises(BadField) as caught:
        solve(LOOSE, count=count)
    assert caught.value.cause.id == "solve.bad-count"
