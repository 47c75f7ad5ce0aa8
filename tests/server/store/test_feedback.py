"""Solves and ratings, on both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from kabe_rules import LEVELS, BadField
from kabe_server.store.models import Solve
from tests.server.causes import raises_message


def rate(feedback, code, player, level, comment=""):
    feedback.add_solve("nurikabe", code, player, 60, 0)
    feedback.add_rating("nurikabe", code, player, level, comment)


@pytest.mark.parametrize(
    ("times", "median"), [([None], None), ([9, None, 0, 2], 2), ([40, 10, 1000, 20], 30)]
)
def test_the_median_is_of_the_solves_that_have_a_time(feedback, times, median):
    feedback.add_solve("nurikabe", "2", None, 5000, 0)
    for seconds in times:
        feedback.add_solve("nurikabe", "1", None, seconds, 0)
    summary = feedback.summary("nurikabe", "1")
    assert (summary["solves"], summary["median_seconds"]) == (len(times), median)


def test_a_repeat_replaces_the_first(feedback):
    rate(feedback, "1", "ann", "easy", "Gentle")
    rate(feedback, "1", "bob", "hard")
    feedback.add_solve("nurikabe", "1", "ann", 20, 2)
    feedback.add_rating("nurikabe", "1", "ann", "hard", "Ça se corse 🧩")
    counts = dict.fromkeys(LEVELS, 0) | {"hard": 2}
    assert feedback.summary("nurikabe", "1") == {
        "counts": counts,
        "solves": 2,
        "hinted_solves": 1,
        "median_seconds": 40,
    }
    assert sorted(row["comment"] for row in feedback.ratings()) == ["", "Ça se corse 🧩"]


def test_the_counts_of_a_whole_kind_leave_out_unrated_puzzles(feedback):
    for code, player, level in [("1", "ann", "easy"), ("1", "bob", "easy"), ("2", "ann", "hard")]:
        rate(feedback, code, player, level)
    feedback.add_solve("nurikabe", "3", "ann", 20, 0)
    none = dict.fromkeys(LEVELS, 0)
    assert feedback.counts_by_puzzle("nurikabe") == {"1": none | {"easy": 2}, "2": none | {"hard": 1}}
    assert feedback.counts_by_puzzle("double-choco") == {}


def test_a_rating_needs_a_solve_of_that_puzzle(feedback):
    feedback.add_solve("nurikabe", "2", "ann", 20, 0)
    with raises_message(BadField, "database.no-solve"):
        feedback.add_rating("nurikabe", "1", "ann", "hard", "")


def test_one_player_racing_with_themselves_counts_once(feedback):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda level: rate(feedback, "1", "ann", level), LEVELS))
    summary = feedback.summary("nurikabe", "1")
    assert (summary["solves"], sum(summary["counts"].values())) == (1, 1)


def test_rows_cannot_be_traced_to_one_browser(feedback, database):
    for code in "12":
        feedback.add_solve("nurikabe", code, "ann", 20, 0)
    with database.transaction() as connection:
        assert len({"ann", *connection.scalars(select(Solve.player))}) == 3
