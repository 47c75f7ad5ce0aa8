"""`lang` chooses the language of every sentence in a reply, and of nothing else."""

import re

import pytest

from kabe_rules import KINDS
from kabe_rules.text.message import Message

SENTENCES = ("text", "name", "summary", "message", "detail", "notes")
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
POOL = {"puzzle": "3x2:2e", "board": {"cells": [".##", "-##"]}}


def sentences(value, key=""):
    if isinstance(value, dict):
        return [found for name, item in value.items() for found in sentences(item, name)]
    if isinstance(value, list):
        return [found for item in value for found in sentences(item, key)]
    return [value] if key in SENTENCES else []


def without_sentences(value):
    if isinstance(value, dict):
        return {name: without_sentences(item) for name, item in value.items() if name not in SENTENCES}
    return [without_sentences(item) for item in value] if isinstance(value, list) else value


def assert_translated(english, japanese):
    assert sentences(japanese)
    assert [text for text in sentences(japanese) if not JAPANESE.search(text)] == []
    assert [text for text in sentences(english) if JAPANESE.search(text)] == []
    assert without_sentences(japanese) == without_sentences(english)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/validate", POOL),
        ("/hint", {"puzzle": "4x2:2b1.d"}),
        ("/explain", {"puzzle": "4x2:2c.b11:d.1"}),
        ("/grade", {"puzzle": "https://puzz.link/p?nurikabe/v:/4/2/2h1j"}),
        ("/solve", {"puzzle": "3x2:2"}),
        ("/solve", {"clues": [[2.5]]}),
        ("/solve", {"puzzle": "3x2:2e", "time_limit": "soon", "certain": 7}),
        ("/puzzles/nurikabe/0/verify", {}),
        ("/generate", {"kind": "double-choco", "width": 5, "height": 5, "level": "easy"}),
    ],
)
def test_the_query_or_the_body_chooses_the_language(client, path, body):
    japanese = client.post(path, json={**body, "lang": "ja"}).json
    assert_translated(client.post(path, json=body).json, japanese)
    assert client.post(f"{path}?lang=ja", json=body).json == japanese
    assert client.post(f"{path}?lang=en", json={**body, "lang": "ja"}).json == japanese


@pytest.mark.parametrize("path", [*(f"/techniques/{kind}" for kind in KINDS), "/jobs/7", "/no/such/route"])
def test_routes_without_a_body_follow_the_query(client, path):
    assert_translated(client.get(path).json, client.get(f"{path}?lang=ja").json)


@pytest.mark.parametrize("language", ["fr", "JA", "", 7, ["ja"]])
def test_another_language_is_refused(client, language):
    in_body = client.post("/validate", json={**POOL, "lang": language})
    for reply in (in_body, client.get(f"/puzzles/nurikabe/0?lang={language}")):
        assert (reply.status_code, reply.json["code"]) == (422, "bad-field")
        assert reply.json["detail"].startswith('"lang" must be en or ja')


def test_a_failed_job_gives_its_error_in_the_language_of_whoever_asks(client, services):
    job_id, cause = services.jobs.add({}, 100)["id"], Message("jobs.kept-dying", times=3)
    services.jobs.fail(services.jobs.claim(job_id), cause)
    for language in ("ja", "en"):
        assert client.get(f"/jobs/{job_id}?lang={language}").json["error"] == cause.render(language)


def test_the_language_is_no_argument_of_a_job(client, services, monkeypatch):
    orders = []
    monkeypatch.setattr(
        services.dispatcher, "submit", lambda order, client: orders.append(order) or {"id": "1"}
    )
    client.post("/generate?lang=ja", json={"kind": "nurikabe", "width": 5, "height": 5, "level": "easy"})
    assert ["lang" in order for order in orders] == [False]
