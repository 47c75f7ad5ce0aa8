"""A job's life, on both databases, with a stand-in for the generator."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from kabe_engine import grade
from kabe_rules import KINDS, BadField, read
from kabe_server.errors import Busy, NotFound, Unavailable
from kabe_server.jobs.dispatcher import Dispatcher
from kabe_server.jobs.runner import MAX_ATTEMPTS, JobRunner
from kabe_server.store import jobs as store
from kabe_server.store.models import Job
from kabe_server.workers import generation
from kabe_server.workers.generation import process_per_puzzle
from tests.live_server import wait_for
from tests.server.causes import said

ORDER = {"kind": "nurikabe", "width": 6, "height": 6, "level": "beginner", "seed": 2**53 - 1}
MADE = {"level": "beginner", "seed": 2**53 - 1}


class Site:
    """A table of jobs, a queue that only notes what it is sent, and a clock."""

    def __init__(self, database):
        self.now = 1e9
        self.sent = []
        self.jobs = store.JobStore(database)
        self.dispatcher = Dispatcher(self.jobs, self, max_jobs=2)
        self.send = self.sent.append

    def submit(self, client="192.0.2.1", side=6):
        self.now += 0.001
        return self.dispatcher.submit({**ORDER, "width": side, "height": side}, client)["id"]

    def recover_after(self, seconds):
        self.now += seconds
        self.sent.clear()
        self.dispatcher.recover_jobs()
        return self.sent

    def run(self, job_id, make):
        JobRunner(self.jobs, make, 1).run(job_id)
        return self.jobs.get(job_id)


@pytest.fixture
def site(database, monkeypatch):
    site = Site(database)
    monkeypatch.setattr(store, "time", SimpleNamespace(time=lambda: site.now))
    return site


def raising(error):
    def fail(*_):
        raise error

    return fail


def test_a_job_shows_its_progress_and_is_made_once(site):
    job_id = site.submit()
    assert site.sent == [job_id]

    def make(order, keep_going):
        assert (order, keep_going(0.25)) == (ORDER, True)
        running = site.run(job_id, raising(AssertionError("taken twice")))
        assert (running["state"], running["progress"]) == ("running", 0.25)
        return MADE

    done = {"id": job_id, "state": "done", "progress": 1, "result": MADE, "error": None}
    assert site.run(job_id, make) == done
    site.jobs.cancel(job_id)
    assert site.run(job_id, raising(AssertionError("made twice"))) == done


def test_of_runners_that_race_one_wins(site):
    with ThreadPoolExecutor(4) as threads:
        claims = list(threads.map(site.jobs.claim, [site.submit()] * 4))
    assert claims.count(None) == 3


def test_cancelling_stops_a_job_before_or_while_it_runs(site):
    waiting = site.submit()
    site.jobs.cancel(waiting)
    assert site.run(waiting, raising(AssertionError("started")))["state"] == "cancelled"
    running = site.submit()

    def make(order, keep_going):
        site.jobs.cancel(running)
        assert not keep_going(0.5)
        return MADE

    ended = site.run(running, make)
    assert (ended["state"], ended["result"]) == ("cancelled", None)


@pytest.mark.parametrize(
    ("make", "cause"), [(lambda *_: None, said("jobs.out-of-time")), (raising(BadField("odd")), "odd")]
)
def test_a_failure_says_why(site, make, cause):
    job = site.run(site.submit(), make)
    assert job["state"] == "failed"
    assert cause in job["error"]


def test_a_lost_runners_job_goes_to_another_and_its_late_result_is_void(site):
    job_id = site.submit()
    lost = site.jobs.claim(job_id)
    assert site.recover_after(store.LEASE_SECONDS - 1) == []
    site.jobs.renew(lost, 0.5)
    assert site.recover_after(store.LEASE_SECONDS - 1) == []
    assert site.recover_after(2) == [job_id]

    def make(order, keep_going):
        assert not site.jobs.finish(lost, {"late": True})
        return MADE

    assert site.run(job_id, make)["result"] == MADE


def test_a_lost_message_is_sent_again_until_the_job_expires(site):
    job_id = site.submit()
    assert site.recover_after(store.LEASE_SECONDS + 1) == [job_id]
    assert site.recover_after(store.QUEUE_SECONDS) == []
    assert site.jobs.get(job_id)["error"] == said("database.job-expired")
    site.recover_after(store.KEEP_SECONDS)
    with pytest.raises(NotFound):
        site.jobs.get(job_id)


def test_a_job_that_keeps_killing_its_process_fails(site):
    job_id = site.submit()
    for _ in range(MAX_ATTEMPTS):
        assert site.run(job_id, raising(Unavailable("died")))["state"] == "queued"
        assert site.recover_after(1) == [job_id]
    assert site.run(job_id, lambda *_: MADE)["error"] == said("jobs.kept-dying", times=3)


def test_restarts_do_not_use_up_a_jobs_attempts(site):
    job_id = site.submit()

    def make(order, keep_going):
        runner.stop()
        assert not keep_going(0.5)

    for _ in range(MAX_ATTEMPTS + 1):
        runner = JobRunner(site.jobs, make, 1)
        runner.run(job_id)
    assert site.run(job_id, lambda *_: MADE)["state"] == "done"


def test_the_queue_is_bounded_and_an_order_that_cannot_be_sent_takes_no_place(site):
    site.submit()
    site.send = raising(Unavailable("down"))
    with pytest.raises(Unavailable, match="down"):
        site.submit()
    site.send = site.sent.append
    site.submit()
    with pytest.raises(Busy):
        site.submit()


def test_a_client_that_has_filled_its_places_leaves_room_for_others_and_for_its_own_small_order(site):
    for _ in range(2):
        site.submit(side=30)
    with pytest.raises(Busy):
        site.submit(side=30)
    site.submit(side=5)
    site.submit("192.0.2.2", side=30)
    with pytest.raises(Busy):
        site.submit("192.0.2.3")


@pytest.mark.parametrize("client", ["192.0.2.1", "192.0.2.2"])
def test_a_small_order_passes_large_ones_which_then_follow_without_a_further_message(site, client):
    first, second = site.submit(side=30), site.submit(side=30)
    sides = []

    def make(order, keep_going):
        sides.append(order["width"])
        if len(sides) == 1:
            runner.run(second)
            runner.run(site.submit(client, side=5))
            assert site.recover_after(0.1) == [second]  # another runner may have room for it
        return MADE

    runner = JobRunner(site.jobs, make, 1)
    runner.run(first)
    assert sides == [30, 5, 30]


def test_a_job_keeps_no_address_and_forgets_its_client_when_it_ends(site, database):
    def clients():
        with database.transaction() as connection:
            return list(connection.scalars(select(Job.client).order_by(Job.created_at)))

    jobs = [site.submit(f"192.0.2.{number}") for number in range(3)]
    assert {len(client) for client in clients()} == {4}
    site.jobs.cancel(jobs[0])
    site.jobs.fail(site.jobs.claim(jobs[1]), "odd")
    site.jobs.finish(site.jobs.claim(jobs[2]), MADE)
    assert clients() == [None] * 3


@pytest.mark.parametrize("kind", KINDS)
def test_the_api_makes_a_real_puzzle(client, kind):
    accepted = client.post(
        "/generate", json={**ORDER, "kind": kind, "width": 4, "height": 4, "level": "easy", "seed": 1}
    )
    assert (accepted.status_code, accepted.location) == (202, f"/jobs/{accepted.json['id']}")
    wait_for(lambda: client.get(accepted.location).json["state"] not in ("queued", "running"), "the job")
    result = client.delete(accepted.location).json["result"]
    graded = grade(read(result["puzzle"], kind))
    assert (graded.status, graded.level, result["seed"]) == ("unique", "easy", 1)


def test_a_job_that_takes_long_drops_to_a_lower_priority(monkeypatch):
    asked = []
    monkeypatch.setattr(generation, "LOWERED_AFTER_SECONDS", 0)
    monkeypatch.setattr(os, "setpriority", lambda *arguments: asked.append(arguments))
    generation._lower_later(None, None)
    assert wait_for(lambda: asked, "the timer") == [(os.PRIO_PROCESS, os.getpid(), os.nice(0) + 8)]


def test_the_generator_is_held_to_its_time_limit(services):
    assert process_per_puzzle(replace(services.settings, job_time_limit=0.001))(ORDER, lambda _: True) is None
