"""No route lets one client's work, or one large request, hold up the rest."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from marshmallow import fields

from kabe_server.courses import Courses
from kabe_server.errors import Busy
from kabe_server.http.routes import links
from kabe_server.queue_places import has_place
from kabe_server.settings import MAX_WAITING, Settings
from kabe_server.workers import engine
from kabe_server.workers.scheduling import Caller
from tests.live_server import PATIENCE, wait_for
from tests.server.causes import said

SMALL = {"puzzle": "3x2:2e"}
ORDER = {"kind": "nurikabe", "width": 5, "height": 5}
ENGINE_POSTS = {
    **dict.fromkeys(("/solve", "/hint", "/explain", "/grade", "/repair"), SMALL),
    "/refute": {**SMALL, "slot": 2, "mark": "cleared"},
    "/review": {**SMALL, "moves": []},
    "/practice": {"kind": "nurikabe", "technique": "no-pool"},
}


def test_every_engine_route_names_its_client_and_its_work_and_can_be_called_off(
    client, services, monkeypatch
):
    callers = []

    def run(*_, caller, watch, time_limit):
        callers.append(caller)
        raise Busy("noted")

    monkeypatch.setattr(services.pool, "run", run)
    monkeypatch.setattr(services, "_guides", {})
    monkeypatch.setattr("kabe_server.workers.scanning.check_readable", lambda _: None)
    links._png.cache_clear()
    sender = {"environ_base": {"REMOTE_ADDR": "2001:db8::7"}}
    replies = [client.post(path, json=body, **sender) for path, body in {**ENGINE_POSTS, "/scan": {}}.items()]
    replies += [
        client.get(path, **sender) for path in ("/techniques/nurikabe", "/puzzles/nurikabe/1/image.png")
    ]
    assert {reply.json["detail"] for reply in replies} == {"noted"}
    assert {caller.client for caller in callers} == {"2001:db8::"}
    assert len(set(callers)) == len(replies)
    assert Caller("2001:db8::", "engine.hint") in callers


def test_a_course_is_made_once_outside_the_pool_while_a_bounded_number_wait(services, monkeypatch):
    pools, release = [], threading.Event()

    def make(pool, kind, **_):
        pools.append(pool)
        release.wait(PATIENCE)
        return {"en": [1], "ja": [2]}

    monkeypatch.setattr(engine, "lessons", make)
    courses = Courses(services.settings)
    with ThreadPoolExecutor(MAX_WAITING) as threads:
        calls = [threads.submit(courses.lessons, "nurikabe", "en", "a") for _ in range(MAX_WAITING // 2)]
        try:
            wait_for(lambda: len(courses._waiting) == len(calls), "a queue")
            with pytest.raises(Busy):
                courses.lessons("nurikabe", "en", "a")
            another = threads.submit(courses.lessons, "nurikabe", "ja", "b")
            wait_for(lambda: "b" in courses._waiting, "another client to join")
        finally:
            release.set()
    assert ([call.result() for call in calls], another.result()) == ([[1]] * len(calls), [2])
    [pool] = pools
    assert pool is not services.pool


def test_a_classroom_behind_one_address_may_all_ask_at_once():
    assert has_place(MAX_WAITING, 29, [True] * 29)
    assert has_place(2 * Settings().max_jobs, 29, [True] * 29)


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/hint", {"near": [1] * 50_000}),
        ("/repair", {"locked": [[0, 0]] * 10_001}),
        ("/repair", {"locked": [[0] * 50_000]}),
        ("/repair", {"locked": [["", ""]] * 10_000}),
    ],
)
def test_a_list_is_refused_without_a_look_at_each_item(client, monkeypatch, path, field):
    looks = []
    validated = fields.Integer._validated
    monkeypatch.setattr(fields.Integer, "_validated", lambda *given: looks.append(1) or validated(*given))
    assert client.post(path, json={**SMALL, **field}).json["code"] == "bad-field"
    assert len(looks) <= 1


@pytest.mark.parametrize(
    ("path", "body", "cause", "most"),
    [
        ("/validate", {**SMALL, "unknown": [[]] * 200_000}, "http.body.many-brackets", 200_000),
        ("/review", {**SMALL, "moves": [{}, {"filled": [1] * 20_001}]}, "http.field.many-slots", 20_000),
        ("/generate", {**ORDER, "theme": {"values": [1] * 10_000}}, "http.field.many-items", 10_000),
    ],
)
def test_json_with_too_many_items_is_refused(client, path, body, cause, most):
    problem = client.post(path, json=body).json
    assert (problem["code"], problem["detail"]) == ("too-large", said(cause, most=most))
