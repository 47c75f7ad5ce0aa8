"""A site that is upgraded keeps its solves, ratings, daily puzzles and jobs."""

import csv
import io
import json

import pytest

from tests.live_server import wait_for
from tests.release.command import json_lines, kabe
from tests.release.recordings import recorded, restore_database
from tests.release.shapes import KINDS, LEVELS, NUMBER, assert_fits

CONTENTS = recorded("database-contents")


@pytest.mark.parametrize("daily", CONTENTS["dailies"], ids=lambda daily: f"{daily['kind']} {daily['code']}")
def test_a_past_day_keeps_its_puzzle(server, daily):
    reply = server.get(f"/puzzles/{daily['kind']}/{daily['code']}").json
    assert_fits(reply, {**daily, "level": LEVELS, "score": NUMBER})


@pytest.mark.parametrize("kind", KINDS)
def test_the_archive_begins_when_the_site_did(server, kind):
    assert server.get(f"/daily/{kind}").json["first"] == CONTENTS["dailies"][0]["code"]


@pytest.mark.parametrize(("route", "summary"), CONTENTS["ratings"].items(), ids=CONTENTS["ratings"])
def test_solves_and_ratings_still_count(server, route, summary):
    assert_fits(server.get(f"{route}/ratings").json, summary)


def test_a_browsers_token_still_finds_its_solve(server):
    token = json.loads(recorded("local-storage")["kabe:player"])["value"]
    reply = server.post("/puzzles/nurikabe/2025-12-03/ratings", {"player": token, "level": "expert"})
    assert_fits(reply.json, {"solves": 1, "counts": {"expert": 1}})


@pytest.mark.parametrize("job", CONTENTS["ended_jobs"], ids=lambda job: job["state"])
def test_a_job_that_had_ended_keeps_its_outcome(server, job):
    assert_fits(server.get(f"/jobs/{job['id']}").json, {**job, "error": str if job["error"] else None})


def test_a_job_that_was_running_is_finished(server):
    address = CONTENTS["interrupted_job"]
    wait_for(lambda: server.get(address).json["state"] not in ("queued", "running"), "the job")
    result = {"seed": 7, "level": "beginner", "puzzle": {"kind": "double-choco", "width": 6, "height": 4}}
    assert_fits(server.get(address).json, {"state": "done", "result": result})


def test_the_owner_can_export_every_rating(tmp_path):
    settings = {"KABE_DATA_DIR": str(restore_database(tmp_path)), "KABE_DATABASE_URL": None}
    exported = json_lines(kabe("feedback", "--json", env=settings))
    for rating, before in zip(exported, CONTENTS["feedback"], strict=True):
        assert_fits(rating, {**before, "computed": LEVELS})
    rows = list(csv.DictReader(io.StringIO(kabe("feedback", "--csv", env=settings).stdout)))
    assert rows[0].keys() >= CONTENTS["feedback"][0].keys()
    assert [row["code"] for row in rows] == [rating["code"] for rating in exported]
    assert CONTENTS["feedback"][0]["comment"] in kabe("feedback", "--top", 1, env=settings).stdout
