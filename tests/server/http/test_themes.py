"""Themes in orders, and in entries."""

from kabe_server.workers.generation import advice
from tests.server.causes import said

ORDER = {"kind": "double-choco", "width": 4, "height": 4}


def test_an_order_with_a_theme_needs_no_level(client):
    assert client.post("/generate", json={**ORDER, "theme": {"values": [2]}}).status_code == 202
    refused = client.post("/generate", json=ORDER)
    assert (refused.status_code, refused.json["code"]) == (422, "bad-field")


def test_an_impossible_theme_is_refused_with_its_reason(client):
    refused = client.post("/generate", json={**ORDER, "theme": {"gray": [[1, 0, 0, 0]] * 4}})
    assert (refused.status_code, refused.json["code"]) == (422, "bad-field")
    assert said("generate.double-choco.unbalanced", count=4, half=8) in refused.json["detail"]


def test_only_an_order_with_a_theme_has_ways_to_loosen_it():
    assert advice({**ORDER, "level": "easy", "symmetric": True, "seed": 1}) == []
    ways = advice({**ORDER, "seed": 1, "theme": {"values": [2]}})
    assert [way.arguments for way in ways] == [{"part": "values"}]


def test_an_entry_states_its_theme_in_the_reply_language(client):
    english, japanese = (
        client.get(f"/puzzles/nurikabe/5?lang={lang}").json["theme"] for lang in ("en", "ja")
    )
    assert [each["id"] for each in english] == [each["id"] for each in japanese] != []
    assert english[0]["text"] != japanese[0]["text"]
