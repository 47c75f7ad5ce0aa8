"""The routes that help a setter: `/repair`, counting on `/solve`, and the conflict of `/explain`."""

import pytest

from kabe_server.http.schemas import replies, setting

LOOSE = "3x3:d2d"


def test_repair_keeps_locked_cells(client):
    reply = client.post("/repair", json={"puzzle": "3x3:3g2", "locked": [[2, 2]]}).json
    assert setting.Repair().validate(reply) == {}
    assert reply["status"] == "multiple"
    assert reply["suggestions"]
    for each in reply["suggestions"]:
        assert [2, 2] not in each["edits"]
        assert client.post("/solve", json=each).json["status"] == "unique"


@pytest.mark.parametrize(
    "fields", [{"locked": [[0, 3]]}, {"locked": [4]}, {"locked": "all"}, {"goal": "x"}, {"symmetry": True}]
)
def test_repair_refuses_bad_fields(client, fields):
    reply = client.post("/repair", json={"puzzle": LOOSE, **fields})
    assert reply.json["code"] == "bad-field"


def test_solutions_are_counted_and_listed_on_request(client):
    assert "count" not in client.post("/solve", json={"puzzle": LOOSE}).json
    counted = client.post("/solve?count=3", data=LOOSE).json
    assert (counted["count"], counted["counted_all"], "solutions" in counted) == (3, False, False)
    listed = client.post("/solve?count=1000&list_solutions=true", data=LOOSE).json
    assert replies.Solving().validate(listed) == {}
    assert (listed["count"], listed["counted_all"], len(listed["solutions"])) == (4, True, 4)
    assert client.post("/solve?count=1001", data=LOOSE).json["code"] == "bad-field"


def test_a_conflict_is_in_the_language_asked_for(client):
    english, japanese = (client.post(f"/explain?lang={lang}", data="2x2:1b1").json for lang in ("en", "ja"))
    assert replies.Explanation().validate(english) == {}
    assert english["conflict"]["cells"] == japanese["conflict"]["cells"] == [[0, 1]]
    assert english["conflict"]["text"].isascii() != japanese["conflict"]["text"].isascii()
