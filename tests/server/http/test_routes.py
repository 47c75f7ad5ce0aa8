"""What the routes answer to good requests."""

import json
from datetime import timedelta
from xml.etree import ElementTree

import pytest

from kabe_rules import FORMATS, KINDS, read
from kabe_rules.text.message import Message
from kabe_server import catalogue
from kabe_server.daily.weekly_plan import utc_today
from kabe_server.http.schemas import requests

CHOCO = {"clues": [[1, None], [None, None]], "gray": [[0, 1], [0, 1]]}
MARKED = {"clues": [[2, None, None], [None, None, None]], "board": {"cells": [".#-", "---"]}}


@pytest.mark.parametrize(
    ("puzzle", "status", "boards"),
    [("2x2:4c", "unique", 1), ("2x2:1b1", "none", 0), ("3x3:d2d", "multiple", 2), (CHOCO, "unique", 1)],
)
def test_solutions_can_be_posted_back(client, puzzle, status, boards):
    reply = client.post("/solve", json={"puzzle": puzzle}).json
    solutions = [reply[name] for name in ("solution", "other_solution") if reply[name]]
    assert (reply["status"], len(solutions), reply["certain"]) == (status, boards, None)
    for board in solutions:
        assert (
            client.post("/validate", json={"puzzle": reply["puzzle"], "board": board}).json["status"]
            == "solved"
        )


def test_solving_keeps_the_boards_marks_and_ignores_those_in_the_text(client):
    assert client.post("/solve", json={"puzzle": MARKED}).json["status"] == "unique"
    assert client.post("/solve", json={"puzzle": MARKED, "board": MARKED["board"]}).json["status"] == "none"


def test_other_routes_take_the_marks_in_the_text(client):
    assert client.post("/hint", json=MARKED).json["mistakes"] == {"cells": ["-#-", "---"]}
    assert client.post("/convert?to=json", json=MARKED).json["board"] == MARKED["board"]


@pytest.mark.parametrize(
    "content_type", ["application/json", "application/x-www-form-urlencoded", "multipart/form-data", None]
)
@pytest.mark.parametrize(
    "body",
    ["3x3:d2d", '{"puzzle": "3x3:d2d"}', json.dumps({"puzzle": json.dumps(read("3x3:d2d").to_dict())})],
)
def test_the_content_type_is_ignored_and_fields_may_be_in_the_query(client, content_type, body):
    reply = client.post("/solve?certain=True&time_limit=30", data=body, content_type=content_type)
    assert reply.json["certain"] == {"cells": ["#-#", "-.-", "#-#"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", ["2,,\r\n,,\r\n", "2\t\t\r\n\t\t\r\n", '{"puzzle": "3x2:2e"}\r\n'])
def test_saved_files_read_like_clean_ones(client, text, encoding):
    assert (
        client.post("/convert?to=json", data=text.encode(encoding)).json["puzzle"] == read("3x2:2e").to_dict()
    )


def test_nulls_and_unknown_fields_pass(client):
    request = {"puzzle": "2x2:4c", "board": None, "kind": None, "time_limit": None, "author": "me"}
    assert client.post("/solve", json=request).json["status"] == "unique"


@pytest.mark.parametrize("to", FORMATS)
def test_converted_text_reads_back(client, to):
    converted = client.post("/convert", json={"puzzle": CHOCO, "to": to}).json
    assert client.post("/convert?to=json", data=converted["text"]).json["puzzle"] == converted["puzzle"]


@pytest.mark.parametrize("route", ["/validate", "/convert?to=json", "/solve", "/hint", "/explain", "/grade"])
def test_the_readers_notes_are_passed_on(client, monkeypatch, route):
    parsed = requests.parse("2x2:4c")
    parsed.add_note(note := Message("format.grid.note.answer"))
    monkeypatch.setattr(requests, "parse", lambda *_: parsed)
    assert client.post(route, data="2x2:4c").json["notes"] == [str(note)]


@pytest.mark.parametrize(("near", "marks"), [([0, 0], ["-#-----"]), ([0, 6], ["-----#-"])])
def test_a_hint_is_near_the_cell_asked_for(client, near, marks):
    request = {"puzzle": {"clues": [[1, None, None, None, None, None, 1]]}, "near": near}
    assert client.post("/hint", json=request).json["step"]["marks"] == {"cells": marks}


@pytest.mark.parametrize("kind", KINDS)
def test_a_catalogue_puzzle_is_explained_and_graded(client, kind):
    entry = client.get(f"/puzzles/{kind}/0").json
    explained, graded = client.post("/explain", json=entry).json, client.post("/grade", json=entry).json
    assert (explained["status"], graded["status"]) == ("unique", "unique")
    assert explained["steps"]
    assert graded["techniques"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_guide_shows_each_technique_at_work(client, kind):
    techniques = client.get(f"/techniques/{kind}").json["techniques"]
    assert len(techniques) > 5
    assert all(entry["step"]["technique"] == entry["technique"] for entry in techniques)


def test_render_gives_svg_with_the_marks(client):
    plain, marked = client.post("/render", data="3x2:2e"), client.post("/render", json=MARKED)
    assert plain.mimetype == "image/svg+xml"
    assert ElementTree.fromstring(marked.data).tag == "{http://www.w3.org/2000/svg}svg"
    assert plain.data != marked.data


def test_the_listing_filters_by_technique(client):
    listed = client.get("/puzzles?kind=nurikabe&technique=what-if&page_size=200").json
    using = [
        each for each in catalogue.entries("nurikabe") if each.path and "what-if" in each.path.technique_ids
    ]
    assert [entry["code"] for entry in listed["puzzles"]] == [each.code for each in using[:200]]
    assert 0 < listed["total"] == len(using) < len(catalogue.entries("nurikabe"))
    assert client.get("/puzzles?technique=unheard-of").json["total"] == 0


def test_the_listing_suggests_puzzles_with_small_steps_by_grade_whatever_the_page(client, monkeypatch):
    grades = [
        ("expert", 90, 12),
        ("expert", 95, 13),
        ("hard", 99, 2),
        ("expert", 99, None),
        ("expert", 80, 7),
    ]
    puzzle = catalogue.find("nurikabe", "1").puzzle
    entries = [
        catalogue.Entry(
            "nurikabe", str(code), level, puzzle, score=score, path=catalogue.PathFacts(size, ("x",))
        )
        for code, (level, score, size) in enumerate(grades)
    ]
    monkeypatch.setattr(catalogue, "entries", lambda kind: entries)
    listed = client.get("/puzzles?kind=nurikabe").json["puzzles"]
    assert [(entry["hardest"], entry["small_steps"], entry["technique_ids"]) for entry in listed] == [
        (size, size in (2, 7, 12), ["x"]) for _, _, size in grades
    ]
    assert client.get("/puzzles?kind=nurikabe&page_size=1").json["suggested"] == ["2", "4", "0"]
    assert client.get("/puzzles?kind=nurikabe&level=expert").json["suggested"] == ["4", "0"]


def test_the_listing_filters_and_pages(client):
    everything = [entry.to_dict() for kind in KINDS for entry in catalogue.entries(kind)]
    assert client.get("/puzzles").json == {"puzzles": everything[:50], "total": len(everything)}
    assert client.get("/puzzles?page=2&page_size=3").json["puzzles"] == everything[3:6]
    assert client.get("/puzzles?page=99999").json["puzzles"] == []

    def facts(entry):
        size = {name: entry["puzzle"][name] for name in ("width", "height")}
        return {"kind": entry["kind"], "level": entry["level"], **size}

    for name, value in facts(everything[-1]).items():
        found = client.get("/puzzles", query_string={name: value}).json
        assert found["total"] == sum(facts(entry)[name] == value for entry in everything)
        assert {facts(entry)[name] for entry in found["puzzles"]} == {value}


@pytest.mark.parametrize("kind", KINDS)
def test_only_code_0_has_its_board(client, kind):
    example = client.get(f"/puzzles/{kind}/0").json
    assert client.post(f"/puzzles/{kind}/0/verify", json=example).json["status"] == "solved"
    assert "board" not in client.get(f"/puzzles/{kind}/1").json


@pytest.mark.parametrize("kind", KINDS)
def test_a_daily_is_played_and_rated_by_its_date(client, kind):
    daily = client.get(f"/daily/{kind}").json
    first = daily.pop("first")
    address = f"/puzzles/{kind}/{daily['code']}"
    assert first <= daily["code"]
    assert client.get(address).json == daily
    assert client.get(f"/daily/{kind}/archive").json["puzzles"][0] == daily

    rating = {"player": "p", "level": "hard", "comment": "For the owner"}
    puzzle = read(daily["puzzle"])
    unsolved = {"board": puzzle.board_to_dict(puzzle.start_board()), "player": "p"}
    assert client.post(f"{address}/verify", json=unsolved).json["recorded"] is False
    assert client.post(f"{address}/ratings", json=rating).json["code"] == "bad-field"

    solution = client.post("/solve", json=daily).json["solution"]
    solved = {"board": solution, "player": "p", "seconds": 80, "hints": True}
    assert client.post(f"{address}/verify", json=solved).json["recorded"] is True
    rated = client.post(f"{address}/ratings", json=rating).json
    assert (rated["counts"]["hard"], rated["solves"], rated["hinted_solves"]) == (1, 1, 1)
    assert client.get(f"{address}/ratings").json == rated
    assert "owner" not in json.dumps(rated)


def test_impossible_times_are_left_out_and_each_address_has_its_own_share(client):
    large = client.get("/puzzles?kind=nurikabe&width=10&height=10").json["puzzles"][-1]
    address = f"/puzzles/nurikabe/{large['code']}"
    board = client.post("/solve", json=client.get(address).json).json["solution"]

    def verify(seconds, host):
        solve = {"board": board, "seconds": seconds}
        reply = client.post(f"{address}/verify", json=solve, environ_base={"REMOTE_ADDR": host})
        assert reply.json["recorded"]

    for number in range(8):
        verify(number % 2, f"2001:db8::{number + 1}")
    verify(300, "192.0.2.1")
    summary = client.get(f"{address}/ratings").json
    assert (summary["solves"], summary["median_seconds"]) == (6, 300)


@pytest.mark.parametrize("route", ["/puzzles", "/sitemap.xml"])
def test_a_list_asks_once_whether_the_collections_have_changed(client, monkeypatch, route):
    asked = []
    monkeypatch.setattr(
        "kabe_server.store.collections.CollectionStore.version", lambda _: asked.append(1) or 0
    )
    assert (client.get(route).status_code, asked) == (200, [1])


def test_days_outside_the_archive_do_not_exist(client):
    for days in (-30, 2):
        assert client.get(f"/puzzles/nurikabe/{utc_today() + timedelta(days)}").status_code == 404


@pytest.mark.parametrize("puzzle", ["3x2:2e", "200\n000", '{"clues": [[2, null, null], [null, null, null]]}'])
@pytest.mark.parametrize("body", ["", '{"to": null}'])
def test_the_puzzle_may_stand_in_the_query(client, puzzle, body):
    reply = client.post("/convert", query_string={"puzzle": puzzle, "to": "descriptor"}, data=body)
    assert reply.json["text"] == "3x2:2b.c"


def test_a_route_without_a_puzzle_needs_no_body(client):
    board = json.dumps(client.get("/puzzles/nurikabe/0").json["board"])
    assert client.post("/puzzles/nurikabe/0/verify", query_string={"board": board}).json["status"] == "solved"


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("/review", {"puzzle": "3x2:2e", "moves": [{"filled": [6]}]}, "bad-board"),
        ("/review", {"puzzle": "3x2:2e"}, "bad-field"),
        ("/refute", {"puzzle": "3x2:2e", "slot": 0, "mark": "filled"}, "bad-board"),
        ("/practice", {"kind": "nurikabe", "technique": "only-twin"}, "bad-field"),
    ],
)
def test_a_request_to_learn_that_does_not_fit_is_refused(client, path, body, code):
    reply = client.post(path, json=body)
    assert (reply.status_code, reply.json["code"]) == (422, code)
