"""The OpenAPI document alone is enough to write a client."""

import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import httpx
import pytest

import kabe_rules.kinds
from kabe_server.http.problems import STATUSES

MEDIA_TYPES = dict.fromkeys(
    ("image/svg+xml", "application/atom+xml", "application/xml"), "text/plain"
) | dict.fromkeys(("image/png", "image/jpeg", "image/webp"), "application/octet-stream")
"""The generator knows few media types, and is told which of them these resemble."""


@pytest.fixture(scope="module")
def document(client):
    return client.get("/openapi.json").json


def operations(document):
    for path, item in document["paths"].items():
        yield from ((method, path, each) for method, each in item.items() if method != "parameters")


def test_every_route_has_its_own_id_a_summary_and_its_errors(document):
    found = [operation for *_, operation in operations(document)]
    assert len({operation["operationId"] for operation in found}) == len(found)
    assert all(operation["summary"] and "default" in operation["responses"] for operation in found)
    assert all(
        f"`{code}`" in document["components"]["responses"]["DEFAULT_ERROR"]["description"]
        for code in STATUSES
    )


def test_429_is_described_for_just_the_routes_that_give_it(document, client_with):
    client = client_with(rate_limit="1 per hour")
    for method, path, operation in operations(document):
        if method == "post":
            address = path.format(kind="nurikabe", code="0")
            reply = [client.post(address, data="{") for _ in range(2)][-1]
            described = operation["responses"].get("429", {"headers": {}})["headers"]
            assert ("Retry-After" in described) == (reply.status_code == 429), path


def test_marks_and_the_codes_of_findings_are_explained(document):
    schemas = document["components"]["schemas"]
    checks = "".join(path.read_text() for path in Path(kabe_rules.kinds.__file__).parent.glob("*/checks.py"))
    codes = set(re.findall(r'[fF]inding\(\s*"([a-z-]+)"', checks))
    assert set(re.findall("`([a-z-]+)`", schemas["Finding"]["properties"]["code"]["description"])) == codes
    board = schemas["Board"]
    for described in (board, *(board["properties"][name] for name in ("cells", "right", "down"))):
        assert all(f"`{mark}`" in described["description"] for mark in "#.-")


def test_the_examples_of_a_board_fit_a_puzzle(document, client):
    marks = {
        name: each.get("examples", [None])[0]
        for name, each in document["components"]["schemas"]["Board"]["properties"].items()
    }
    for puzzle in ("3x2:2e", "2x2:1c:4.4"):
        assert client.post("/validate", json={"puzzle": puzzle, "board": marks}).json["status"] == "solved"


def test_a_time_limit_must_be_above_zero(document):
    limits = [each["properties"].get("time_limit") for each in document["components"]["schemas"].values()]
    assert {limit["exclusiveMinimum"] for limit in limits if limit} == {0}


def test_a_generated_client_plays_a_puzzle(document, client_with, tmp_path, monkeypatch):
    (tmp_path / "api.json").write_text(json.dumps(document))
    (tmp_path / "config.json").write_text(
        json.dumps({"content_type_overrides": MEDIA_TYPES, "post_hooks": []})
    )
    options = "generate --path api.json --config config.json --meta none --output-path made --fail-on-warning"
    run = subprocess.run(
        [sys.executable, "-m", "openapi_python_client", *options.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert len(list(tmp_path.glob("made/api/*/[!_]*.py"))) == len(list(operations(document)))

    monkeypatch.syspath_prepend(tmp_path)
    models = import_module("made.models")
    transport = httpx.WSGITransport(client_with(rate_limit="3 per hour").application)
    session = import_module("made").Client("http://kabe", httpx_args={"transport": transport})

    def call(name, *arguments, **options):
        return import_module(f"made.api.{name}").sync(*arguments, client=session, **options)

    solving = call("engine.post_solve", body=models.SolveRequest(puzzle="3x2:2e", time_limit=30))
    assert (solving.status, solving.solution.cells, solving.puzzle.clues[0]) == (
        "unique",
        ["..#", "###"],
        [2, None, None],
    )
    solved = models.BoardRequest(puzzle=solving.puzzle, board=solving.solution)
    assert call("boards.post_validate", body=solved).status == "solved"
    assert call("boards.post_render", body=solved).startswith("<svg")
    step = call("engine.post_hint", body=models.HintRequest(puzzle="3x2:2e")).step
    assert "#" in "".join(step.marks.cells)
    kind = models.GetPuzzlesByKindAndCodeKind("double-choco")
    assert call("puzzles.get_puzzles_by_kind_and_code", kind, "0").board.right
    refusals = [call("engine.post_grade", body=models.EngineRequest(puzzle="3x2:2")) for _ in range(2)]
    assert [refusal.code for refusal in refusals] == ["bad-puzzle", "rate-limited"]
