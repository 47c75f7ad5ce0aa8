"""The bounds on the tables that clients add to, on both databases."""

from datetime import date
from threading import Event

from sqlalchemy import insert, select, update

from kabe_server.store import pruning
from kabe_server.store.models import Job, Rating, Solve
from tests.server.store.test_feedback import count, rate


def test_old_solves_go_but_stay_counted_and_a_share_of_comments_is_kept(
    feedback, tallies, database, monkeypatch
):
    monkeypatch.setattr(pruning, "BATCH", 2)
    for number in range(6):
        rate(feedback, "1", f"old {number}", "hard", "Old" * (number % 2), f"192.0.2.{number}")
    with database.transaction() as connection:
        connection.execute(update(Solve).values(day=date(2020, 1, 1)))
    for number in range(20):
        feedback.add_solve("nurikabe", "2", f"192.0.2.{number}", f"new {number}", 60, 0)
    before = tallies.summary("nurikabe", "1")
    for _ in range(2):
        pruning.prune_solves(database, 20, Event())
        assert (count(database, Solve), count(database, Rating)) == (22, 2)
    assert [row["comment"] for row in feedback.ratings()] == ["Old", "Old"]
    assert tallies.summary("nurikabe", "1") == before


def test_only_the_latest_jobs_of_each_ended_state_are_kept(database, monkeypatch):
    monkeypatch.setattr(pruning, "KEPT_JOBS", dict.fromkeys(pruning.KEPT_JOBS, 2))
    states = ["done", *["queued", "cancelled"] * 3]
    job = insert(Job).values(arguments={}, progress=0, attempts=0, lease_until=0)
    with database.transaction() as connection:
        for number, state in enumerate(states):
            connection.execute(job.values(id=str(number), state=state, created_at=number))
    pruning.prune_jobs(database)
    with database.transaction() as connection:
        assert "".join(connection.scalars(select(Job.id).order_by(Job.id))) == "013456"
