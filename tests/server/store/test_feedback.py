"""Solves and ratings, on both databases."""

import hmac
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import func, select

from kabe_rules import LEVELS, BadField
from kabe_server.store.database import Database
from kabe_server.store.feedback import COUNTED_PER_ADDRESS, STORED_PER_ADDRESS, FeedbackStore
from kabe_server.store.models import Solve, Tally
from tests.server.causes import raises_message

HOME, SCHOOL = "192.0.2.1", "192.0.2.2"


def rate(feedback, code, player, level, comment="", client=HOME):
    feedback.add_solve("nurikabe", code, client, player, 60, 0)
    feedback.add_rating("nurikabe", code, client, player, level, comment)


def count(database, model):
    with database.transaction() as connection:
        return connection.scalar(select(func.count()).select_from(model))


@pytest.mark.parametrize(
    ("times", "median"),
    [
        ([None], None),
        ([9, None, 1, 2], 2),
        ([40, 10, 1000, 20], 30),
        ([1234.5], 1234.5),
        ([7, 3e7, 3e7], 3e7),
    ],
)
def test_the_median_is_of_the_solves_that_have_a_time(feedback, tallies, times, median):
    feedback.add_solve("nurikabe", "2", HOME, None, 5000, 0)
    for seconds in times:
        feedback.add_solve("nurikabe", "1", HOME, None, seconds, 0)
    summary = tallies.summary("nurikabe", "1")
    assert (summary["solves"], summary["median_seconds"]) == (len(times), median)


def test_a_repeat_replaces_the_first(feedback, tallies):
    rate(feedback, "1", "ann", "easy", "Gentle")
    rate(feedback, "1", "bob", "hard")
    feedback.add_solve("nurikabe", "1", HOME, "ann", 20, 2)
    feedback.add_rating("nurikabe", "1", HOME, "ann", "hard", "Ça se corse 🧩")
    counts = dict.fromkeys(LEVELS, 0) | {"hard": 2}
    assert tallies.summary("nurikabe", "1") == {
        "counts": counts,
        "solves": 2,
        "hinted_solves": 1,
        "median_seconds": 40,
    }
    assert sorted(row["comment"] for row in feedback.ratings()) == ["", "Ça se corse 🧩"]


def test_the_counts_of_a_whole_kind_leave_out_unrated_puzzles(feedback, tallies):
    for code, player, level in [("1", "ann", "easy"), ("1", "bob", "easy"), ("2", "ann", "hard")]:
        rate(feedback, code, player, level)
    feedback.add_solve("nurikabe", "3", HOME, "ann", 20, 0)
    none = dict.fromkeys(LEVELS, 0)
    assert tallies.counts_by_puzzle("nurikabe") == {"1": none | {"easy": 2}, "2": none | {"hard": 1}}
    assert tallies.counts_by_puzzle("double-choco") == {}


def test_a_rating_needs_a_solve_of_that_puzzle(feedback, tallies, database):
    feedback.add_solve("nurikabe", "2", HOME, "ann", 20, 0)
    with raises_message(BadField, "database.no-solve"):
        feedback.add_rating("nurikabe", "1", HOME, "ann", "hard", "")
    assert (count(database, Solve), tallies.summary("nurikabe", "1")["solves"]) == (1, 0)


def test_one_player_racing_with_themselves_counts_once(feedback, tallies):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda level: rate(feedback, "1", "ann", level), LEVELS))
    summary = tallies.summary("nurikabe", "1")
    assert (summary["solves"], sum(summary["counts"].values())) == (1, 1)


def test_rows_cannot_be_traced_to_one_browser(feedback, database):
    for code in "12":
        feedback.add_solve("nurikabe", code, HOME, "ann", 20, 0)
    with database.transaction() as connection:
        assert len({"ann", *connection.scalars(select(Solve.player))}) == 3
        connection.exec_driver_sql("UPDATE site_keys SET key = 'known'")
    for code in "34":
        feedback.add_solve("nurikabe", code, HOME, "ann", 20, 0)
    with database.transaction() as connection:
        hashes = connection.scalars(select(Solve.address).where(Solve.code > "2").order_by(Solve.code)).all()
    assert hashes == [
        hmac.digest(b"known", f"nurikabe/{code}/{HOME}".encode(), "sha256").hex()[:5] for code in "34"
    ]


def test_one_address_has_bounded_weight_and_room_and_is_never_refused(feedback, tallies, database):
    for pupil in range(STORED_PER_ADDRESS + 2):
        rate(feedback, "1", f"pupil {pupil}", "expert", "Fun", SCHOOL)
    rate(feedback, "1", "pupil 0", "hard", "Fun", SCHOOL)
    rate(feedback, "1", "pupil 9", "beginner", "Fun", SCHOOL)
    rate(feedback, "1", "ann", "easy")
    rate(feedback, "2", "pupil 9", "easy", client=SCHOOL)
    summary = tallies.summary("nurikabe", "1")
    assert summary["solves"] == COUNTED_PER_ADDRESS + 1
    assert list(summary["counts"].values()) == [0, 1, 0, 1, COUNTED_PER_ADDRESS - 1]
    assert tallies.summary("nurikabe", "2")["counts"]["easy"] == 1
    assert sum(row["comment"] == "Fun" for row in feedback.ratings()) == STORED_PER_ADDRESS
    assert count(database, Solve) == STORED_PER_ADDRESS + 2


def test_replicas_that_race_share_one_allowance(settings, tallies):
    def solve_on_a_replica(_):
        with closing(Database(settings)) as database:
            for _ in range(COUNTED_PER_ADDRESS):
                FeedbackStore(database).add_solve("nurikabe", "1", SCHOOL, None, 60, 0)

    assert tallies.summary("nurikabe", "1")["solves"] == 0
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(solve_on_a_replica, range(3)))
    assert tallies.summary("nurikabe", "1")["solves"] == COUNTED_PER_ADDRESS


def test_changing_ones_time_again_and_again_takes_no_more_room(feedback, database):
    for seconds in range(10, 20):
        feedback.add_solve("nurikabe", "1", HOME, "ann", seconds, 0)
    assert count(database, Tally) == 2
