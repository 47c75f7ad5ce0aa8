import pytest

from kabe_web.features.finish import words
from kabe_web.model.solves import Group, Solve
from tests.web.model.test_session import SOLVING, play, restart, solved_in


def others(*times):
    return Group([Solve("", {"size": [3, 2], "result": seconds}) for seconds in times], (3, 2), "")


@pytest.mark.parametrize(
    ("times", "expected"),
    [((), "first"), ((70, 200), "best"), ((60, 200), "faster"), ((30, 60, 90), "usual")],
)
def test_a_solve_is_set_against_the_players_others(times, expected):
    assert words.comparison(solved_in(60), others(*times), True).id == f"page.finish.{expected}"


def test_a_second_solve_sets_no_best_and_shares_the_first():
    session = solved_in(60)
    restart(session)
    play(session, SOLVING, at=5)
    assert words.comparison(session, others(30), True).id == "page.finish.again"
    assert "1:00" in str(words.shared_lines(session, True, 0)[1])


@pytest.mark.parametrize(("is_timed", "is_copied"), [(False, False), (True, True)])
def test_no_time_is_told_with_the_timer_off_or_for_copied_marks(is_timed, is_copied):
    session = solved_in(60)
    session.result_copied = is_copied
    said = [words.headline(session, is_timed), words.comparison(session, others(70), is_timed)]
    assert ":" not in "".join(map(str, said + words.shared_lines(session, is_timed, 2)))
