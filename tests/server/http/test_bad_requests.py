import json
import math

import pytest

from kabe_rules import FORMATS, KINDS, LEVELS
from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server.http import problems
from kabe_server.http.routes import boards
from kabe_server.settings import MAX_BODY_BYTES
from tests.server.causes import said

ORDER = {"kind": "nurikabe", "width": 5, "height": 5, "level": "easy"}
RATINGS = "/puzzles/nurikabe/1/ratings"
VERIFY = "/puzzles/nurikabe/1/verify"


def send(client, path, body):
    return client.get(path) if body is None else client.post(path, data=body)


def solve(**fields):
    return "/solve", json.dumps({"puzzle": "3x2:2e", **fields})


def with_clue(clue):
    return "/solve", f'{{"puzzle": {{"clues": [[{clue}, null]]}}}}'


def rate(**fields):
    return RATINGS, json.dumps({"player": "p", "level": "easy", **fields})


def order(**fields):
    return "/generate", json.dumps({**ORDER, **fields})


def bad(name, rule, value):
    return said("http.field.bad", name=name, rule=rule, value=quoted(value))


def missing(name, rule):
    return said("http.field.missing", name=name, rule=rule)


def whole(least, most):
    return Message("http.rule.whole", least=least, most=most)


def one_of(choices):
    return Message("http.rule.choice", choices=list(choices))


SECONDS, FLAG = Message("http.rule.seconds"), Message("http.rule.flag")
COMMENT, PLAYER = Message("http.rule.text", least=0, most=500), Message("http.rule.text", least=1, most=200)
YEAR = Message("http.rule.seconds-up-to", most=366 * 24 * 3600)

# Where a few plain words stand, the message is the rules' or the engine's, and their tests check its id.
REFUSALS = {
    "deep JSON": (("/solve", '{"puzzle":' + "[" * 100_000), 422, "bad-puzzle", said("reading.deep-json")),
    "deep JSON, no puzzle": ((VERIFY, '{"a":' * 100_000), 400, "bad-request", said("reading.deep-json")),
    "deep list": (("/solve", "[" * 5000 + "]" * 5000), 422, "bad-puzzle", said("format.grid.deep-list")),
    "list of puzzles": (("/solve", '[{"clues": [[1]]}]'), 422, "bad-puzzle", said("reading.json-list")),
    "JSON Lines": (("/solve", '{"clues": [[1]]}\n' * 2), 422, "bad-puzzle", "several puzzles"),
    "deep query": (("/validate?board=" + "[" * 3000, "3x2:2e"), 422, "bad-board", "must be an object"),
    "broken JSON": (
        ("/solve", '{"puzzle": }'),
        422,
        "bad-puzzle",
        said("reading.broken-json", line=1, column=12, reason=""),
    ),
    "not an object": (("/generate", "[]"), 400, "bad-request", said("http.body.not-an-object")),
    "invalid UTF-8": (
        ("/solve", b"3x2:\xff"),
        400,
        "bad-request",
        said("reading.bad-byte", byte=5, encoding="UTF-8"),
    ),
    "no body": (("/solve", b""), 422, "bad-puzzle", ""),
    "large body": (
        ("/solve", b" " * (MAX_BODY_BYTES + 1)),
        413,
        "too-large",
        said("http.body.too-large", most=MAX_BODY_BYTES),
    ),
    "large board": (("/solve", "9999x9999:z"), 413, "too-large", "200 cells on a side"),
    "null puzzle": (solve(puzzle=None), 422, "bad-field", missing("puzzle", Message("http.rule.puzzle"))),
    "number as puzzle": (solve(puzzle=7), 422, "bad-puzzle", "text or an object"),
    "half a surrogate": (solve(puzzle="\ud800"), 422, "bad-puzzle", ""),
    "true as clue": (with_clue("true"), 422, "bad-puzzle", "row 1, column 1 is true"),
    "2.5 as clue": (with_clue("2.5"), 422, "bad-puzzle", "is 2.5"),
    "huge clue": (with_clue("9" * 400), 422, "bad-puzzle", "a huge number"),
    "endless clue": (with_clue("9" * 100_000), 422, "bad-puzzle", said("reading.long-number")),
    "wrong kind": (solve(kind="double-choco"), 422, "bad-puzzle", "gray"),
    "unknown kind": (solve(kind="sudoku"), 422, "bad-field", bad("kind", one_of(KINDS), "sudoku")),
    "board's size": (solve(board={"cells": ["..", "##"]}), 422, "bad-board", "row 1"),
    "board's kind": (solve(board={"rooms": [[0] * 3] * 2}), 422, "bad-board", '"cells"'),
    "NaN limit": (solve(time_limit=float("nan")), 422, "bad-field", bad("time_limit", SECONDS, math.nan)),
    "NaN in query": (
        ("/solve?time_limit=NaN", "3x2:2e"),
        422,
        "bad-field",
        bad("time_limit", SECONDS, math.nan),
    ),
    "zero limit": (solve(time_limit=0), 422, "bad-field", bad("time_limit", SECONDS, 0)),
    "true as limit": (solve(time_limit=True), 422, "bad-field", bad("time_limit", SECONDS, True)),
    "text as limit": (solve(time_limit="5"), 422, "bad-field", bad("time_limit", SECONDS, "5")),
    "huge limit": (solve(time_limit=10**400), 422, "bad-field", bad("time_limit", SECONDS, 10**400)),
    "long limit": (
        solve(time_limit=61),
        422,
        "bad-field",
        said("http.long-time-limit", most="60", value="61.0"),
    ),
    "text as flag": (solve(certain="no"), 422, "bad-field", bad("certain", FLAG, "no")),
    "list as flag": (solve(certain=[]), 422, "bad-field", bad("certain", FLAG, [])),
    "far cell": (
        ("/hint?near=[2,0]", "3x2:2e"),
        422,
        "bad-field",
        said("http.near-off-board", width=3, height=2),
    ),
    "no cell": (
        ("/hint?near=[1,-1]", "3x2:2e"),
        422,
        "bad-field",
        bad("near", Message("http.rule.cell"), []),
    ),
    "no format": (("/convert", "3x2:2e"), 422, "bad-field", missing("to", one_of(FORMATS))),
    "lossy format": (("/convert?to=descriptor", '{"clues": [[999999]]}'), 422, "cannot-express", ""),
    "no board": ((VERIFY, "{}"), 422, "bad-field", missing("board", Message("http.rule.board"))),
    "negative time": ((VERIFY, '{"board": {}, "seconds": -1}'), 422, "bad-field", bad("seconds", YEAR, -1)),
    "many hints": (
        (VERIFY, '{"board": {}, "hints": 1e30}'),
        422,
        "bad-field",
        bad("hints", whole(0, 10**6), 1e30),
    ),
    "long comment": (rate(comment="x" * 501), 422, "bad-field", bad("comment", COMMENT, "x" * 501)),
    "NUL in comment": (rate(comment="a\0"), 422, "bad-field", bad("comment", COMMENT, "a\0")),
    "surrogate player": (rate(player="\udc00"), 422, "bad-field", bad("player", PLAYER, "\udc00")),
    "odd area": (order(kind="double-choco"), 422, "bad-field", "even"),
    "giant order": (order(width=31), 422, "bad-field", bad("width", whole(4, 30), 31)),
    "large seed": (order(seed=2**53), 422, "bad-field", bad("seed", whole(0, 2**53 - 1), 2**53)),
    "large page": (("/puzzles?page_size=201", None), 422, "bad-field", bad("page_size", whole(1, 200), 201)),
    "page 0": (("/puzzles?page=0", None), 422, "bad-field", bad("page", whole(1, 10**9), 0)),
    "unknown level": (("/puzzles?level=evil", None), 422, "bad-field", bad("level", one_of(LEVELS), "evil")),
    "unknown code": (
        ("/puzzles/nurikabe/007", None),
        404,
        "not-found",
        said("http.no-puzzle", kind=kind_name("nurikabe"), code=quoted("007")),
    ),
    "early day": (
        ("/puzzles/nurikabe/1999-01-01", None),
        404,
        "not-found",
        said("calendar.before-first", day="1999-01-01", first="2"),
    ),
    "impossible date": (
        ("/puzzles/nurikabe/2026-02-30", None),
        404,
        "not-found",
        said("http.no-puzzle", kind=kind_name("nurikabe"), code=quoted("2026-02-30")),
    ),
    "unknown kind in path": (("/daily/sudoku", None), 404, "not-found", "nurikabe or"),
    "unknown job": (("/jobs/%00", None), 404, "not-found", said("database.no-job", job=quoted("\0"))),
    "unknown route": (("/sudoku", b""), 404, "not-found", said("http.no-route", path=quoted("/sudoku"))),
    "wrong method": (
        ("/solve", None),
        405,
        "method-not-allowed",
        said("http.wrong-method", allowed=["OPTIONS", "POST"], method=quoted("GET")),
    ),
}


@pytest.mark.parametrize(("call", "status", "code", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_its_cause(client, call, status, code, cause):
    reply = send(client, *call)
    assert (reply.status_code, reply.mimetype) == (status, "application/problem+json")
    assert (reply.json["status"], reply.json["code"]) == (status, code)
    assert cause in reply.json["detail"]
    assert 0 < len(reply.json["detail"]) < 400


def test_a_coming_day_is_not_out_yet(client):
    today = client.get("/daily/nurikabe").json["code"]
    reply = client.get("/puzzles/nurikabe/2999-01-01")
    assert (reply.status_code, reply.json["code"]) == (404, "not-found")
    assert reply.json["detail"] == said("calendar.too-early", day="2999-01-01", today=today)


def test_every_bad_field_is_named(client):
    detail = client.get("/puzzles?page=0&page_size=0").json["detail"]
    faults = {"first": bad("page", whole(1, 10**9), 0), "second": bad("page_size", whole(1, 200), 0)}
    assert detail == said("http.field.both", **faults)


def test_every_cause_is_still_a_message_when_the_reply_is_made(client, monkeypatch):
    monkeypatch.setattr(problems, "rendered", lambda cause, language: type(cause).__name__)
    replies = {name: send(client, *call) for name, (call, *_) in REFUSALS.items()}
    assert [name for name, reply in replies.items() if reply.json["detail"] != "Message"] == []


def test_a_form_upload_is_told_how_to_send_a_file(client):
    reply = client.post("/solve", data={"puzzle": "3x2:2e"}, content_type="multipart/form-data")
    assert (reply.status_code, reply.json["detail"]) == (400, said("http.body.form-upload"))


def test_a_body_of_exactly_the_limit_is_taken(client):
    assert client.post("/validate", data=b'{"puzzle": "3x2:2e"}'.ljust(MAX_BODY_BYTES)).status_code == 200


def test_a_wrong_method_is_told_the_right_ones(client):
    assert set(client.put("/jobs/1").allow) == {"GET", "HEAD", "DELETE", "OPTIONS"}


def test_a_fault_of_ours_is_logged_and_not_shown(client, monkeypatch, caplog):
    monkeypatch.setattr(boards, "render_svg", lambda *_: {}["secret"])
    reply = client.post("/render", data="3x2:2e")
    assert (reply.status_code, reply.json["code"]) == (500, "internal")
    assert "secret" in caplog.text
    assert "secret" not in reply.text
