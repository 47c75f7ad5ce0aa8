import json

import pytest

from kabe_server.http.routes import boards
from kabe_server.settings import MAX_BODY_BYTES

ORDER = {"kind": "nurikabe", "width": 5, "height": 5, "level": "easy"}
RATINGS = "/puzzles/nurikabe/1/ratings"
VERIFY = "/puzzles/nurikabe/1/verify"


def solve(**fields):
    return "/solve", json.dumps({"puzzle": "3x2:2e", **fields})


def with_clue(clue):
    return "/solve", f'{{"puzzle": {{"clues": [[{clue}, null]]}}}}'


def rate(**fields):
    return RATINGS, json.dumps({"player": "p", "level": "easy", **fields})


def order(**fields):
    return "/generate", json.dumps({**ORDER, **fields})


REFUSALS = {
    "deep JSON": (("/solve", '{"puzzle":' + "[" * 100_000), 422, "bad-puzzle", "nested too deeply"),
    "deep JSON, no puzzle": ((VERIFY, '{"a":' * 100_000), 400, "bad-request", "nested too deeply"),
    "deep list": (("/solve", "[" * 5000 + "]" * 5000), 422, "bad-puzzle", "JSON"),
    "list of puzzles": (("/solve", '[{"clues": [[1]]}]'), 422, "bad-puzzle", "JSON list"),
    "JSON Lines": (("/solve", '{"clues": [[1]]}\n' * 2), 422, "bad-puzzle", "several puzzles"),
    "deep query": (("/validate?board=" + "[" * 3000, "3x2:2e"), 422, "bad-board", "must be an object"),
    "broken JSON": (("/solve", '{"puzzle": }'), 422, "bad-puzzle", "line 1, column 12"),
    "not an object": (("/generate", "[]"), 400, "bad-request", "JSON object"),
    "invalid UTF-8": (("/solve", b"3x2:\xff"), 400, "bad-request", "byte 5"),
    "no body": (("/solve", b""), 422, "bad-puzzle", ""),
    "large body": (("/solve", b" " * (MAX_BODY_BYTES + 1)), 413, "too-large", "body"),
    "large board": (("/solve", "9999x9999:z"), 413, "too-large", "200 cells on a side"),
    "null puzzle": (solve(puzzle=None), 422, "bad-field", '"puzzle" is missing'),
    "number as puzzle": (solve(puzzle=7), 422, "bad-puzzle", "text or an object"),
    "half a surrogate": (solve(puzzle="\ud800"), 422, "bad-puzzle", ""),
    "true as clue": (with_clue("true"), 422, "bad-puzzle", "row 1, column 1 is true"),
    "2.5 as clue": (with_clue("2.5"), 422, "bad-puzzle", "is 2.5"),
    "huge clue": (with_clue("9" * 400), 422, "bad-puzzle", "a huge number"),
    "endless clue": (with_clue("9" * 100_000), 422, "bad-puzzle", "too many digits"),
    "wrong kind": (solve(kind="double-choco"), 422, "bad-puzzle", "gray"),
    "unknown kind": (solve(kind="sudoku"), 422, "bad-field", 'nurikabe or double-choco, not "sudoku"'),
    "board's size": (solve(board={"cells": ["..", "##"]}), 422, "bad-board", "row 1"),
    "board's kind": (solve(board={"rooms": [[0] * 3] * 2}), 422, "bad-board", '"cells"'),
    "NaN limit": (solve(time_limit=float("nan")), 422, "bad-field", '"time_limit"'),
    "NaN in query": (("/solve?time_limit=NaN", "3x2:2e"), 422, "bad-field", '"time_limit"'),
    "zero limit": (solve(time_limit=0), 422, "bad-field", "above 0"),
    "true as limit": (solve(time_limit=True), 422, "bad-field", "not true"),
    "text as limit": (solve(time_limit="5"), 422, "bad-field", 'not "5"'),
    "huge limit": (solve(time_limit=10**400), 422, "bad-field", "a huge number"),
    "long limit": (solve(time_limit=61), 422, "bad-field", "at most 60"),
    "text as flag": (solve(certain="no"), 422, "bad-field", "true or false"),
    "list as flag": (solve(certain=[]), 422, "bad-field", "true or false"),
    "far cell": (("/hint?near=[2,0]", "3x2:2e"), 422, "bad-field", '"near"'),
    "no cell": (("/hint?near=[1,-1]", "3x2:2e"), 422, "bad-field", "[row, column]"),
    "no format": (("/convert", "3x2:2e"), 422, "bad-field", '"to" is missing'),
    "lossy format": (("/convert?to=descriptor", '{"clues": [[999999]]}'), 422, "cannot-express", ""),
    "no board": ((VERIFY, "{}"), 422, "bad-field", '"board" is missing'),
    "negative time": ((VERIFY, '{"board": {}, "seconds": -1}'), 422, "bad-field", '"seconds"'),
    "many hints": ((VERIFY, '{"board": {}, "hints": 1e30}'), 422, "bad-field", '"hints"'),
    "long comment": (rate(comment="x" * 501), 422, "bad-field", "500 characters"),
    "NUL in comment": (rate(comment="a\0"), 422, "bad-field", "<U+0000>"),
    "surrogate player": (rate(player="\udc00"), 422, "bad-field", '"player"'),
    "odd area": (order(kind="double-choco"), 422, "bad-field", "even"),
    "giant order": (order(width=31), 422, "bad-field", "4 to 30"),
    "large seed": (order(seed=2**53), 422, "bad-field", '"seed"'),
    "large page": (("/puzzles?page_size=201", None), 422, "bad-field", "1 to 200"),
    "page 0": (("/puzzles?page=0", None), 422, "bad-field", '"page"'),
    "unknown level": (("/puzzles?level=evil", None), 422, "bad-field", "beginner"),
    "unknown code": (("/puzzles/nurikabe/007", None), 404, "not-found", '"007"'),
    "coming day": (("/puzzles/nurikabe/2999-01-01", None), 404, "not-found", "not out yet"),
    "early day": (("/puzzles/nurikabe/1999-01-01", None), 404, "not-found", "the archive begins on 2"),
    "impossible date": (("/puzzles/nurikabe/2026-02-30", None), 404, "not-found", "2026-02-30"),
    "unknown kind in path": (("/daily/sudoku", None), 404, "not-found", "nurikabe or"),
    "unknown job": (("/jobs/%00", None), 404, "not-found", "<U+0000>"),
    "unknown route": (("/sudoku", b""), 404, "not-found", "/docs"),
    "wrong method": (("/solve", None), 405, "method-not-allowed", "POST"),
}


@pytest.mark.parametrize(("call", "status", "code", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_its_cause(client, call, status, code, cause):
    path, body = call
    reply = client.get(path) if body is None else client.post(path, data=body)
    assert (reply.status_code, reply.mimetype) == (status, "application/problem+json")
    assert (reply.json["status"], reply.json["code"]) == (status, code)
    assert cause in reply.json["detail"]
    assert 0 < len(reply.json["detail"]) < 400


def test_a_form_upload_is_told_how_to_send_a_file(client):
    reply = client.post("/solve", data={"puzzle": "3x2:2e"}, content_type="multipart/form-data")
    assert (reply.status_code, "--data-binary" in reply.json["detail"]) == (400, True)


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
