"""A client of the released API, which uses every route and every field of a request."""

import json
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest

from tests.live_server import wait_for
from tests.release import shapes
from tests.release.shapes import CHOCO, ENTRY, KINDS, NURIKABE, SOLUTIONS, STEP, Each, assert_fits

BOTH_KINDS = pytest.mark.parametrize("puzzle", [NURIKABE, CHOCO], ids=KINDS)
ORDER = {"kind": "nurikabe", "width": 5, "height": 5, "level": "beginner"}
METRICS = (
    "requests_total request_seconds engine_workers engine_busy engine_waiting engine_starts_total "
    "database_failures_total"
)


@pytest.fixture
def ask(server):
    """`ask(route, **fields)` gives the reply of a route that takes a puzzle."""

    def post(route, **fields):
        reply = server.post(route, fields)
        assert (reply.status, reply.json["notes"]) == (200, []), reply.body
        return reply.json

    return post


@BOTH_KINDS
def test_solve_validate_explain_and_grade(ask, puzzle):
    request = {"puzzle": puzzle, "kind": puzzle["kind"], "time_limit": 60}
    assert_fits(ask("/solve", **request), shapes.solving(puzzle))
    assert_fits(ask("/explain", **request), shapes.EXPLANATION)
    assert_fits(ask("/grade", **request), shapes.GRADE)
    finished = Each({"code": ("island", "room"), "message": str, "cells": shapes.CELLS})
    report = ask("/validate", **request, board=SOLUTIONS[puzzle["kind"]])
    assert_fits(report, {"status": "solved", "errors": [], "unfinished": [], "finished": finished})


def test_other_verdicts(ask):
    several = ask("/solve", puzzle=shapes.SEVERAL_SOLUTIONS, certain=True)
    assert_fits(
        several, {"status": "multiple", "other_solution": shapes.BOARD, "certain": shapes.SHARED_MARKS}
    )
    assert_fits(ask("/solve", puzzle=NURIKABE, board=shapes.POOL), {"status": "none", "solution": None})
    ungraded = {"status": "multiple", "level": None, "score": None, "techniques": None}
    assert_fits(ask("/grade", puzzle=shapes.SEVERAL_SOLUTIONS), ungraded)
    assert ask("/solve", puzzle=NURIKABE, time_limit=1e-9)["status"] == "timeout"
    assert_fits(ask("/validate", puzzle=NURIKABE, board=shapes.POOL), shapes.POOL_REPORT)
    assert ask("/validate", puzzle=CHOCO, board={"rooms": [[7, 7], [3, 3]]})["status"] == "solved"


@pytest.mark.parametrize(
    ("puzzle", "board", "findings", "code"),
    [
        ("2x1:1a", {"cells": ["#-"]}, "errors", "clue-shaded"),
        ("2x1:22", {"cells": [".."]}, "errors", "clues-joined"),
        ("2x1:1a", {"cells": [".."]}, "errors", "island-too-large"),
        ("2x1:2a", {"cells": [".#"]}, "errors", "island-too-small"),
        ("3x1:1b", {"cells": [".#."]}, "errors", "island-without-clue"),
        ("3x1:a1a", {"cells": ["#.#"]}, "errors", "sea-split"),
        ("3x1:2b", {"cells": [".--"]}, "unfinished", "clue-open"),
        (CHOCO, {"right": ["#", "#"], "down": ["--"]}, "errors", "unbalanced"),
        (CHOCO, {"right": [".", "."], "down": [".."]}, "errors", "wrong-size"),
        (CHOCO, {"right": [".", "."], "down": ["#."]}, "errors", "wall-inside-room"),
        (CHOCO, {"right": ["-", "-"], "down": ["--"]}, "unfinished", "clue-open"),
    ],
)
def test_the_codes_of_findings(ask, puzzle, board, findings, code):
    assert code in [finding["code"] for finding in ask("/validate", puzzle=puzzle, board=board)[findings]]


@BOTH_KINDS
def test_hint(ask, puzzle):
    assert_fits(ask("/hint", puzzle=puzzle, near=[1, 1], time_limit=60), {"status": "step", "step": STEP})
    assert ask("/hint", puzzle=puzzle, board=SOLUTIONS[puzzle["kind"]])["status"] == "solved"


def test_a_hint_shows_mistakes_first(ask):
    reply = ask("/hint", puzzle=NURIKABE, board={"cells": [".#-", "---"]})
    assert_fits(reply, {"status": "mistake", "mistakes": {"cells": ["-#-", "---"]}})


@pytest.mark.parametrize(("to", "text"), shapes.TEXTS.items(), ids=shapes.TEXTS)
def test_convert_writes_each_format_and_takes_it_as_a_file(server, ask, to, text):
    assert_fits(ask("/convert", puzzle=NURIKABE, to=to), {"puzzle": NURIKABE, "board": None, "text": text})
    assert_fits(json.loads(server.post("/convert?to=json", text.encode("utf-16")).json["text"]), NURIKABE)


def test_fields_may_stand_in_the_query(server):
    query = urlencode({"puzzle": "3x2:2e", "to": "json", "board": json.dumps(shapes.POOL), "unknown": 1})
    assert_fits(server.post(f"/convert?{query}", "").json, {"puzzle": NURIKABE, "board": shapes.POOL})


def test_render(server):
    reply = server.post("/render", {"puzzle": NURIKABE, "board": shapes.POOL})
    assert reply.headers.get_content_type() == "image/svg+xml"
    assert ElementTree.fromstring(reply.body).tag == "{http://www.w3.org/2000/svg}svg"


@pytest.mark.parametrize("kind", KINDS)
def test_the_guide_the_catalogue_and_the_dailies(server, kind):
    named = {"technique": str, "name": str, "tier": int, "summary": str}
    technique = {**named, "puzzle": shapes.PUZZLE, "board": shapes.BOARD, "step": STEP}
    assert_fits(server.get(f"/techniques/{kind}").json, {"techniques": Each(technique)})

    wanted = {**ENTRY, "kind": kind, "level": "easy", "puzzle": {"width": 8, "height": 8}}
    found = server.get(f"/puzzles?kind={kind}&level=easy&width=8&height=8&page=2&page_size=1").json
    assert_fits(found, {"puzzles": Each(wanted), "total": int})
    assert len(found["puzzles"]) == 1
    assert server.get(f"/puzzles/{kind}/{found['puzzles'][0]['code']}").json == found["puzzles"][0]

    daily = server.get(f"/daily/{kind}").json
    assert_fits(daily, {**ENTRY, "kind": kind, "first": str})
    archive = server.get(f"/daily/{kind}/archive?page=1&page_size=2").json
    assert_fits(archive, {"puzzles": Each(ENTRY, 2), "total": int})
    assert daily["code"] in [entry["code"] for entry in archive["puzzles"]]


def test_verify_and_rate(server):
    route = "/puzzles/double-choco/0"
    solve = {"board": server.get(route).json["board"], "seconds": 95, "hints": 2, "player": "k3x9"}
    assert_fits(
        server.post(f"{route}/verify", solve).json, {"status": "solved", "errors": [], "recorded": True}
    )
    rated = server.post(f"{route}/ratings", {"player": "k3x9", "level": "easy", "comment": "Neat"}).json
    counts = dict.fromkeys(shapes.LEVELS, 0) | {"easy": 1}
    assert_fits(rated, {"counts": counts, "solves": 1, "hinted_solves": 1, "median_seconds": 95})
    assert server.get(f"{route}/ratings").json == rated


def test_generate_and_cancel(server):
    accepted = server.post("/generate", {**ORDER, "seed": 1, "symmetric": True})
    assert_fits(accepted.json, {"id": str, "state": "queued", "progress": 0, "result": None, "error": None})
    address = accepted.headers["Location"]
    assert (accepted.status, address) == (202, f"/jobs/{accepted.json['id']}")
    wait_for(lambda: server.get(address).json["state"] not in ("queued", "running"), "the job")
    assert_fits(server.get(address).json, {"state": "done", "progress": 1, "result": shapes.GENERATED})
    giant = server.post("/generate", {**ORDER, "width": 30, "height": 30, "level": "expert"})
    assert server.call("DELETE", giant.headers["Location"]).json["state"] == "cancelled"


@pytest.mark.parametrize(
    ("method", "route", "body", "status", "code"),
    [
        ("POST", "/generate", "[]", 400, "bad-request"),
        ("GET", "/puzzles/nurikabe/1999-01-01", None, 404, "not-found"),
        ("GET", "/solve", None, 405, "method-not-allowed"),
        ("POST", "/solve", "9999x9999:z", 413, "too-large"),
        ("POST", "/solve", {"puzzle": {"clues": [[2.5]]}}, 422, "bad-puzzle"),
        ("POST", "/validate", {"puzzle": NURIKABE, "board": {"cells": ["."]}}, 422, "bad-board"),
        ("POST", "/generate", {**ORDER, "kind": "double-choco"}, 422, "bad-field"),
        ("POST", "/convert?to=descriptor", {"clues": [[999999]]}, 422, "cannot-express"),
    ],
)
def test_errors(server, method, route, body, status, code):
    reply = server.call(method, route, body)
    assert (reply.status, reply.headers.get_content_type()) == (status, "application/problem+json")
    assert_fits(reply.json, {"type": str, "title": str, "status": status, "code": code, "detail": str})
    assert reply.headers["X-Request-ID"]


def test_the_routes_for_owners_and_the_reference(server):
    assert server.get("/healthz").status == 200
    assert_fits(server.get("/readyz").json, {"status": "ok", "checks": {"engine": True, "database": True}})
    metrics = server.get("/metrics").body.decode()
    assert [name for name in METRICS.split() if f"\nkabe_{name}" not in metrics] == []
    assert "/solve" in server.get("/openapi.json").json["paths"]
    assert server.get("/docs").headers.get_content_type() == "text/html"
    assert server.get("/healthz", headers={"Origin": "https://a.example"}).headers[
        "Access-Control-Allow-Origin"
    ]
