"""The server against what is written about it: the OpenAPI document, and the manual's examples."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kabe_rules import KINDS
from kabe_server.http.schemas import learning, replies
from tests.live_server import LiveServer
from tests.server.backends import program

PROJECT = Path(__file__).parents[3]
MANUAL = (PROJECT / "docs/programmer/api.md").read_text("utf-8")
README = (PROJECT / "README.md").read_text("utf-8")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.fixture(scope="module")
def server():
    """The tests share it, so that it makes each course only once. Its jobs all fail at once."""
    with LiveServer(time_limit=60, max_jobs=10_000, job_time_limit=0.001) as server:
        yield server


def shows(reply, example):
    """Whether the reply has all that the example does."""
    if isinstance(example, dict):
        return all(key in reply and shows(reply[key], value) for key, value in example.items())
    if isinstance(example, list):
        return len(reply) == len(example) and all(map(shows, reply, example))
    return reply == example


def test_the_manuals_examples_give_what_it_says(server):
    program("curl")
    examples = re.findall(r"```sh\n([^`]*)```\n```json\n([^`]*)```", MANUAL + README)
    assert len(examples) == MANUAL.count("```sh") + README.count("```json") > 5
    for command, example in examples:
        command = command.replace("localhost:8000", server.url)
        reply = json.loads(
            subprocess.check_output(["sh", "-c", command], env={**os.environ, "no_proxy": "*"})
        )
        assert shows(reply, json.loads(example)), (command, reply)


def test_the_manual_names_every_route(client):
    paths = [path.replace("{job_id}", "{id}") for path in client.get("/openapi.json").json["paths"]]
    assert [path for path in paths if f"{path}`" not in MANUAL] == []


def test_schemathesis_finds_no_500_and_no_reply_outside_its_schema(server, tmp_path):
    options = ["--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", "6", "--seed", "1"]
    options += ["--request-timeout", "90"]  # The first request for a course works out all its steps.
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *options]
    run = subprocess.run(
        command,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
        env={**os.environ, "no_proxy": "*"},
    )
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("kind", KINDS)
def test_replies_to_real_puzzles_fit_their_schemas(client, server, kind):
    """Random requests seldom hold a puzzle that has steps, or a board that solves it."""
    entry = client.get(f"/puzzles/{kind}/0").json
    start = {"puzzle": entry["puzzle"], "certain": True}
    address = f"/puzzles/{kind}/0"
    for schema, reply in [
        (replies.Validation, client.post("/validate", json=entry)),
        (replies.Conversion, client.post("/convert?to=json", json=entry)),
        (replies.Solving, client.post("/solve", json=start)),
        (replies.Hint, client.post("/hint", json=start)),
        (replies.Explanation, client.post("/explain", json=start)),
        (replies.Grade, client.post("/grade", json=start)),
        (replies.Guide, client.get(f"/techniques/{kind}")),
        (learning.Course, server.get(f"/lessons/{kind}")),
        (learning.Exercise, client.post("/practice", json={"kind": kind, "technique": "what-if", "seed": 1})),
        (learning.Refutation, client.post("/refute", json={**start, "slot": 0, "mark": "filled"})),
        (
            learning.Review,
            client.post("/review", json={**start, "moves": [{"filled": [0]}, {"cleared": [0]}]}),
        ),
        (replies.Entry, client.get(address)),
        (replies.Verification, client.post(f"{address}/verify?player=q&seconds=9", json=entry)),
        (replies.Ratings, client.post(f"{address}/ratings", json={"player": "q", "level": "easy"})),
    ]:
        assert schema().validate(reply.json) == {}
        assert reply.json.keys() <= schema().fields.keys()


def test_the_documents_examples_work(client):
    tried = 0
    for path, methods in client.get("/openapi.json").json["paths"].items():
        body = methods.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json", {})
        if "example" in body:
            assert client.post(path, json=body["example"]).status_code in (200, 202), path
            tried += 1
    assert tried > 5
