"""The web process's connections and turns, in this process, over sockets on loopback."""

import asyncio
import gc
import json
import socket
import threading
import weakref
from types import SimpleNamespace

import pytest

from kabe_server.http.clients import CONNECTION_KEY
from kabe_server.http.gunicorn import connection, view_threads, web_process
from kabe_server.http.gunicorn.open_connections import OpenConnection, OpenConnections
from kabe_server.http.gunicorn.request_body import RequestBody
from kabe_server.http.gunicorn.request_head import LONGEST_LINE
from tests.live_server import PATIENCE
from tests.server.causes import said

GET = b"GET /healthz HTTP/1.1\r\nHost: kabe\r\n\r\n"
POST = b"POST /validate HTTP/1.1\r\nHost: kabe\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
HALF = POST + b"Content-Length: 9000\r\n\r\n" + b" " * 4000


class Front:
    """Connections to an application, each from the client that the test names."""

    def __init__(self, application, most=100, most_bytes=10**8, proxies=0):
        self.connections = OpenConnections(most, most_bytes)
        self._views = view_threads.ViewThreads(application, 16, proxies)
        self._writers = []

    async def send(self, data, client="192.0.2.1"):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            theirs = socket.create_connection(listener.getsockname())
            ours, _ = listener.accept()
        ours.setblocking(False)
        begin = asyncio.Event()
        begin.set()
        self.last = connection.Connection(ours, client, self.connections, self._views)
        self.last.start(begin)
        reader, writer = await asyncio.open_connection(sock=theirs)
        self._writers.append(writer)
        writer.write(data)
        return reader, writer

    async def reply_to(self, data, client="192.0.2.1"):
        return await reply((await self.send(data, client))[0])


async def reply(reader):
    line, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = dict(each.split(": ", 1) for each in lines)
    body = await reader.readexactly(int(headers.get("Content-Length", 0)))
    return int(line.split()[1]), headers, json.loads(body or "null")


async def until(condition):
    while not condition():
        await asyncio.sleep(0.001)


@pytest.fixture
def run(client):
    """`@run` runs a scenario at once, on a Front of the real application unless it is given another."""

    def decorate(scenario=None, *, application=client.application, **limits):
        if scenario is None:
            return lambda scenario: decorate(scenario, application=application, **limits)
        return asyncio.run(asyncio.wait_for(scenario(Front(application, **limits)), PATIENCE))

    return decorate


def test_requests_follow_each_other_on_one_connection(run):
    @run
    async def _(front):
        reader, writer = await front.send(GET + POST + b"Content-Length: 6\r\n\r\n2x2:4c\r\n" + GET[:9])
        assert [(await reply(reader))[2]["status"] for _ in range(2)] == ["ok", "solved"]
        writer.write(GET[9:] + b"HEAD /healthz HTTP/1.0\r\n\r\n")
        assert (await reply(reader))[0] == 200
        assert (await reader.read()).endswith(b"\r\n\r\n")


def test_a_client_may_ask_for_its_connection_to_be_closed(run):
    @run
    async def _(front):
        reader, _ = await front.send(GET.replace(b"kabe", b"kabe\r\nConnection: TE, Close"))
        assert ((await reply(reader))[1]["Connection"], await reader.read()) == ("close", b"")


def test_a_304_does_not_change_the_type_of_what_is_cached(run):
    @run
    async def _(front):
        conditional = b"GET /sitemap.xml HTTP/1.1\r\nHost: kabe\r\nIf-None-Match: *\r\n\r\n"
        status, headers, _ = await front.reply_to(conditional)
        assert (status, headers.get("Content-Type")) == (304, None)


def test_a_client_that_asks_first_is_told_to_send_its_body_unless_it_is_too_large(run):
    @run
    async def _(front):
        asking = POST + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n"
        reader, writer = await front.send(asking % 6)
        assert (await reply(reader))[0] == 100
        writer.write(b"2x2:4c")
        assert (await reply(reader))[0] == 200
        assert (await front.reply_to(asking % 2**21))[0] == 413


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        (CHUNKED + b"1\r\n \r\n" * 150_001, 413, said("http.body.many-chunks", most=150_000)),
        (GET.replace(b"z", b"z?" + b"a" * 4100), 400, said("http.long-address", most=LONGEST_LINE)),
        (b"GET /?" + b"a" * 40_000, 400, said("http.long-address", most=LONGEST_LINE)),
        (POST + b"A: b\r\n" * 101, 400, said("http.long-headers", most=100, bytes=32768)),
        (POST + b"Content-Length: 1\r\n" + CHUNKED[len(POST) :], 400, said("http.not-http", reason="")),
        (GET.replace(b"/healthz", b"http://[/"), 400, said("http.not-http", reason="")),
        (GET.replace(b"GET /healthz", b"HEAD http://[/"), 400, said("http.not-http", reason="")),
        (b"\x16\x03\x01", 400, said("http.not-http", reason="")),
    ],
    ids=["chunks", "long query", "endless query", "headers", "two lengths", "bad URL", "bad HEAD", "TLS"],
)
def test_a_request_past_a_limit_is_refused_before_it_has_ended(run, sent, status, cause):
    @run
    async def _(front):
        answered, headers, problem = await front.reply_to(sent)
        assert (answered, headers["Connection"], len(headers["X-Request-ID"])) == (status, "close", 16)
        assert cause in problem["detail"]


@pytest.mark.parametrize("target", [b"/healthz?a=\xe3\x81\x82", b"http://kabe/healthz", b"/%68ealthz"])
def test_unusual_addresses_are_read(run, target):
    @run
    async def _(front):
        assert (await front.reply_to(GET.replace(b"/healthz", target)))[0] == 200


def test_a_request_that_comes_a_byte_at_a_time_is_read_less_and_less_often(run, monkeypatch):
    monkeypatch.setattr(connection, "PAUSES", (0, 0, 0, PATIENCE))

    @run
    async def _(front):
        reader, writer = await front.send(b"")
        for _ in range(4):  # each request starts afresh
            writer.write(GET)
            assert (await reply(reader))[0] == 200
        for count in range(1, 7):
            writer.write(b"G")
            await until(lambda count=count: front.last._small_parts >= min(count, 3))
            await asyncio.sleep(0.005)
        assert front.last.held_bytes == 3


def test_a_clients_chunked_bodies_take_turns_and_hold_up_nobody_elses(run):
    sent = CHUNKED + b"6\r\n2x2:4c\r\n0\r\n\r\n"

    @run
    async def _(front):
        turn = front.connections.chunk_turn(OpenConnection("192.0.2.1"))
        async with turn:
            reader, _ = await front.send(sent + GET)
            await until(lambda: turn._waiters)
            assert (await front.reply_to(sent, "192.0.2.2"))[2]["status"] == "solved"
            assert (await front.reply_to(GET))[0] == 200
        assert [(await reply(reader))[2]["status"] for _ in range(2)] == ["solved", "ok"]


def test_stalled_connections_are_closed_and_only_some_are_told_why(run, monkeypatch):
    monkeypatch.setattr(connection, "READ_SECONDS", 0.01)
    monkeypatch.setattr(view_threads, "CUT_SHORT_A_SECOND", 1)

    @run
    async def _(front):
        with monkeypatch.context() as patch:  # or it could end a connection whose bytes are on their way
            patch.setattr(connection, "IDLE_SECONDS", 0.01)
            assert await (await front.send(b""))[0].read() == b""
        assert await (await front.send(POST))[0].read() == b""
        assert (await front.reply_to(HALF))[2]["detail"] == said("http.body.cut-short")
        front._views._cut_short_at.append(float("inf"))
        assert await (await front.send(HALF))[0].read() == b""


@pytest.mark.parametrize("limits", [{"most": 4}, {"most_bytes": 17_000}])
def test_past_a_bound_the_client_with_the_most_loses_its_oldest_connection(run, limits):
    @run(**limits)
    async def _(front):
        opened = []
        for client in ("192.0.2.1", "2001:db8::1", "2001:db8::2", "2001:db8::3", "192.0.2.2"):
            await front.send(HALF, client)
            opened.append(front.last)
            await until(lambda: front.last.held_bytes == 4000)
        await until(opened[1].task.done)
        assert [each.task.done() for each in opened] == [False, True, False, False, False]


def test_large_requests_that_wait_in_views_stay_within_the_bound_and_leave_room_for_others(run, client):
    size, most_bytes = 1_000_000, 8_000_000
    scan = b"POST /scan HTTP/1.1\r\nHost: kabe\r\nContent-Length: %d\r\n\r\n" % size + bytes(size)
    kept, release = [], threading.Event()

    def application(environment, start_response):
        """It holds each body, as a scan does while it waits for the engine."""
        if body := environment["wsgi.input"].read():
            kept.append(body)
            environment[CONNECTION_KEY].end_turn()
            release.wait(PATIENCE)
        return client.application(environment, start_response)

    async def send_until_refused(front, sender):
        at_start = len(kept)
        while True:
            before = len(kept)
            answer = asyncio.create_task(front.reply_to(scan, sender))
            await until(lambda answer=answer, before=before: answer.done() or len(kept) > before)
            assert len(kept) * size <= most_bytes
            if answer.done():
                status, headers, problem = answer.result()
                assert (status, problem["code"], headers["Retry-After"]) == (503, "busy", "2")
                return len(kept) - at_start

    @run(application=application, most_bytes=most_bytes)
    async def _(front):
        try:
            assert [await send_until_refused(front, f"192.0.2.{n}") for n in range(1, 5)] == [3, 2, 1, 0]
            assert (await front.reply_to(GET))[0] == 200
            arriving = []
            for sender in ("192.0.2.5", "192.0.2.6", "192.0.2.7"):
                await front.send(scan[:-1], sender)
                arriving.append(front.last)
            # The client with the most has nothing to give up, and the bound still holds.
            await until(lambda: any(each.task.done() for each in arriving))
        finally:
            release.set()


@pytest.mark.parametrize(
    "ending", [b"", b"\r\nzz\r\n", b"\r\n100000\r\n"], ids=["closed", "broken", "too large"]
)
def test_a_body_that_is_given_up_is_freed_without_waiting_for_a_collection(run, monkeypatch, ending):
    bodies = []

    def noted(request):
        body = RequestBody(request)
        bodies.append(weakref.ref(body))
        return body

    monkeypatch.setattr(connection, "RequestBody", noted)

    @run
    async def _(front):
        reader, writer = await front.send(CHUNKED + b"1000\r\n" + bytes(0x1000))
        await until(lambda: front.last.held_bytes == 0x1000)
        gc.disable()
        try:
            if ending:
                writer.write(ending)
                assert (await reply(reader))[0] in (400, 413)
            else:
                front.last.task.cancel()
                await until(front.last.task.done)
            assert [body() for body in bodies] == [None]
        finally:
            gc.enable()


@pytest.mark.parametrize("proxies", [0, 1])
def test_a_clients_requests_take_turns_but_those_that_wait_give_theirs_up(run, monkeypatch, proxies):
    monkeypatch.setattr(view_threads, "TURN_SECONDS", PATIENCE)
    begun, release = [], threading.Event()

    def application(environment, start_response):
        if environment["PATH_INFO"] == "/slow":
            begun.append(environment[CONNECTION_KEY])
            release.wait(PATIENCE)
        start_response("200 OK", [("Content-Length", "0")])
        return []

    def sent_by(client, path):
        request = f"GET {path} HTTP/1.1\r\nHost: kabe\r\nX-Forwarded-For: 192.0.2.9, {client}\r\n\r\n"
        return request.encode(), "192.0.2.200" if proxies else client

    @run(application=application, proxies=proxies)
    async def _(front):
        try:
            for _ in range(20):
                await front.send(*sent_by("192.0.2.1", "/slow"))
            await until(lambda: len(begun) >= view_threads.TURNS)
            assert (await front.reply_to(*sent_by("192.0.2.2", "/")))[0] == 200
            assert len(begun) == view_threads.TURNS
            begun[0].end_turn()
            await until(lambda: len(begun) == view_threads.TURNS + 1)
        finally:
            release.set()


def test_requests_whose_client_left_while_they_waited_are_not_worked_on(run, monkeypatch):
    monkeypatch.setattr(view_threads, "TURN_SECONDS", PATIENCE)
    monkeypatch.setattr(view_threads, "LONG_WAIT_SECONDS", 0)
    paths, release = [], threading.Event()

    def application(environment, start_response):
        paths.append(environment["PATH_INFO"])
        release.wait(PATIENCE)
        start_response("200 OK", [("Content-Length", "0")])
        return []

    @run(application=application)
    async def _(front):
        try:
            for _ in range(view_threads.TURNS):
                await front.send(GET)
            await until(lambda: len(paths) == view_threads.TURNS)
            _, writer = await front.send(GET.replace(b"healthz", b"left"))
            writer.close()
            await until(lambda: not front.last.is_open())
        finally:
            release.set()
        assert (await front.reply_to(GET))[0] == 200
        assert set(paths) == {"/healthz"}


def test_a_new_connection_is_not_buried_under_another_clients_burst():
    async def begun_before_the_other():
        new = web_process.NewConnections()
        burst = [new.add("a") for _ in range(100)]
        other = new.add("b")
        burst += [new.add("a") for _ in range(100)]
        await other.wait()
        begun = [place for place, each in enumerate(burst) if each.is_set()]
        await burst[0].wait()
        return begun

    assert asyncio.run(asyncio.wait_for(begun_before_the_other(), PATIENCE)) in ([199], [198, 199])


def test_the_web_process_stops_by_itself_once_its_master_has_gone(monkeypatch):
    monkeypatch.setattr(web_process, "connection_limit", lambda: 1)
    worker = web_process.WebProcess.__new__(web_process.WebProcess)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        vars(worker).update(
            alive=True,
            ppid=-1,
            notify=lambda: None,
            wsgi=None,
            cfg=SimpleNamespace(threads=1),
            app=SimpleNamespace(settings=SimpleNamespace(trusted_proxies=0)),
            sockets=[SimpleNamespace(sock=listener, close=listener.close)],
        )
        asyncio.run(asyncio.wait_for(worker._serve(), PATIENCE))
        assert listener.fileno() == -1
