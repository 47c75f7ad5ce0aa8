"""A real server on one machine, under bad clients and faults."""

import contextlib
import json
import os
import re
import resource
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from kabe_server.http.app import create_app
from kabe_server.services import WebServices
from kabe_server.settings import MAX_WAITING, Settings
from tests.live_server import KABE, PATIENCE, LiveServer, wait_for
from tests.server.causes import said
from tests.server.processes import (
    ORDER,
    Gate,
    descendants,
    engine_processes,
    freeze_worker,
    is_alive,
    linux_only,
    metric,
    skip_lease,
    wait_until_dead,
)

pytestmark = linux_only

CHUNKED = b"POST /validate HTTP/1.1\r\nHost: kabe\r\nTransfer-Encoding: chunked\r\n\r\n"
SOLVE = b"POST /solve?time_limit=60 HTTP/1.1\r\nHost: kabe\r\nContent-Length: 6\r\n\r\n2x2:4c"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It starts with a low limit on open files, and its jobs never end."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with pytest.MonkeyPatch.context() as patch:
        Gate(tmp_path_factory.mktemp("gate"), patch)
        resource.setrlimit(resource.RLIMIT_NOFILE, (200, hard))
        try:
            server = LiveServer()
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    with server:
        yield server


@contextlib.contextmanager
def started(data_dir):
    """A client of services that start as a server's do, but in this process, which saves seconds."""
    settings = Settings(data_dir=data_dir, workers=1, spare_workers=0, daily_ahead=0, rate_limit=None)
    with contextlib.closing(WebServices(settings)) as services:
        services.start()
        yield create_app(services).test_client()


def connect(server, request):
    client = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    client.sendall(request)
    return client


def last_reply(client):
    with client, client.makefile("rb") as stream:
        head, _, body = stream.read().partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)


def solve_in(threads, server, time_limit):
    call = threads.submit(server.post, f"/solve?time_limit={time_limit}", "2x2:4c")
    wait_for(lambda: metric(server, "kabe_engine_busy"), "the solve to begin")
    return call


def start_job(server):
    address = server.post("/generate", ORDER).headers["Location"]
    wait_for(lambda: engine_processes(server, generating=True), "the generator")
    assert server.get(address).json["state"] == "running"
    return address


def test_the_page_is_served(server):
    page = server.get("/")
    assert (page.status, page.headers.get_content_type()) == (200, "text/html")


def test_a_taken_port_is_refused_clearly(server):
    second = subprocess.run(
        [*KABE, "serve", "--port", str(server.port)], capture_output=True, text=True, check=False
    )
    assert second.returncode == 2
    assert said("cli.serve.cannot-listen", port=server.port, host="127.0.0.1", reason="") in second.stderr


def test_a_hopeless_solve_times_out_and_leaves_no_process(server):
    worker = freeze_worker(server)
    assert server.post("/solve?time_limit=0.2", "2x2:4c").json["status"] == "timeout"
    wait_until_dead([worker])


def test_a_killed_worker_fails_one_request(server):
    worker = freeze_worker(server)
    with ThreadPoolExecutor() as threads:
        call = solve_in(threads, server, 60)
        os.kill(worker, signal.SIGKILL)
    assert (call.result().status, call.result().json["code"]) == (503, "unavailable")
    assert server.post("/solve?time_limit=60", "2x2:4c").json["status"] == "unique"


def test_a_flood_is_refused_while_cheap_routes_answer_and_ends_when_its_clients_leave(server):
    worker = freeze_worker(server)
    with contextlib.ExitStack() as clients:
        for _ in range(1 + MAX_WAITING // 2):
            clients.enter_context(connect(server, SOLVE))
        wait_for(lambda: metric(server, "kabe_engine_waiting") == MAX_WAITING // 2, "a full queue")
        refusal = server.post("/solve", "2x2:4c")
        assert (refusal.status, refusal.json["code"], refusal.headers["Retry-After"]) == (503, "busy", "2")
        assert server.post("/validate", "2x2:4c").status == server.get("/puzzles").status == 200
    wait_until_dead([worker])
    assert server.post("/solve?time_limit=5", "2x2:4c").status == 200
    assert all(json.loads(line).get("ms", 0) < 60_000 for line in server.log.splitlines())


def test_generating_holds_no_solving_worker_and_cancelling_ends_its_process(server):
    address = start_job(server)
    assert server.post("/solve?time_limit=60", "2x2:4c").json["status"] == "unique"
    assert server.call("DELETE", address).json["state"] == "cancelled"
    wait_for(lambda: not engine_processes(server, generating=True), "the generator's end")


def test_a_chunked_body_is_read(server):
    assert server.post("/solve?time_limit=60", iter([b"2x2", b":4c"])).json["status"] == "unique"


def test_an_endless_chunked_body_is_cut_off(server):
    client = connect(server, CHUNKED)
    with ThreadPoolExecutor() as threads:
        reply = threads.submit(last_reply, client.dup())
        with client, contextlib.suppress(OSError):
            while not reply.done():
                client.sendall(b"4000\r\n" + b" " * 0x4000 + b"\r\n")
    assert reply.result()[1]["code"] == "too-large"


def test_a_client_that_sends_all_of_a_huge_body_first_still_gets_its_answer(server):
    assert server.post("/solve", b" " * 20_000_000).json["code"] == "too-large"


@pytest.mark.parametrize(
    "sent",
    [
        CHUNKED + b"zz\r\n",
        CHUNKED + b"ff\r\nshort",
        SOLVE[:-2],
        b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\n\r\n",
        b"<b>\r\n\r\n",
    ],
    ids=["broken chunk", "short chunk", "short body", "long address", "not HTTP"],
)
def test_broken_http_gets_the_usual_error(server, sent):
    client = connect(server, sent)
    client.shutdown(socket.SHUT_WR)
    status, problem = last_reply(client)
    assert (status, problem["code"]) == (400, "bad-request")


def test_stalled_connections_past_the_threads_and_the_usual_file_limit_hold_nobody_up(server):
    with contextlib.ExitStack() as clients:
        stalled = [
            clients.enter_context(connect(server, sent)) for sent in [b"", SOLVE[:20], SOLVE[:-2]] * 100
        ]
        assert server.post("/validate", "2x2:4c").status == 200
        stalled[0].sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        assert last_reply(stalled[0]) == (200, {"status": "ok"})


def test_logs_are_json_with_the_request_id_and_no_raw_input(server):
    reply = server.get("/%0A%1B%5B2J%E2%80%AE", headers={"X-Forwarded-For": "192.0.2.1"})
    lines = [json.loads(line) for line in server.log.splitlines()]
    [line] = [line for line in lines if line.get("request_id") == reply.headers["X-Request-ID"]]
    assert (line["path"], line["status"]) == ("/\n\x1b[2J\u202e", 404)
    assert server.log.replace("\n", "").isprintable()
    assert "192.0.2.1" not in server.log
    assert server.log.count("127.0.0.1") == 1  # where it listens


def test_sigterm_finishes_requests_and_leaves_nothing_behind(gate):
    with LiveServer() as server, ThreadPoolExecutor() as threads:
        start_job(server)
        worker = freeze_worker(server)
        with connect(server, b"") as idle:
            call = solve_in(threads, server, 60)
            family = descendants(server.process.pid)
            server.process.terminate()
            assert idle.recv(1) == b""  # so the web process has begun to stop
        os.kill(worker, signal.SIGCONT)
        assert call.result().json["status"] == "unique"
        assert server.process.wait(PATIENCE) == 0
        assert not any(map(is_alive, family))


def test_ctrl_c_waits_for_no_course_job_solve_or_page_and_leaves_nothing_behind(gate, tmp_path, monkeypatch):
    (tmp_path / "node").write_text('#!/bin/sh\ntouch "$0.started"\nexec sleep 600\n')
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with LiveServer(site_cache=tmp_path / "cache") as server, contextlib.ExitStack() as clients:
        start_job(server)
        freeze_worker(server)
        for sent in (SOLVE, *[b"GET /lessons/nurikabe HTTP/1.0\r\n\r\n"] * 2):
            clients.enter_context(connect(server, sent))
        wait_for(lambda: len(engine_processes(server, generating=True)) == 2, "the course's process")
        wait_for((tmp_path / "node.started").exists, "Node")
        family = descendants(server.process.pid)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        wait_until_dead(family)  # a process that waits at the gate would outlive a killed web process


def test_kill_9_leaves_no_worker_and_loses_no_rating_or_job(gate, tmp_path):
    example = "/puzzles/nurikabe/0"
    with LiveServer(data_dir=tmp_path / "data") as server:
        job = start_job(server)
        [generator] = engine_processes(server, generating=True)
        freeze_worker(server)
        server.post(f"{example}/verify?player=p", server.get(example).body)
        rated = server.post(f"{example}/ratings", {"player": "p", "level": "easy"}).json
        family = descendants(server.process.pid)
        server.process.kill()
        gate.open()
        wait_until_dead([generator, *family])
    skip_lease(data_dir=tmp_path / "data")
    with started(tmp_path / "data") as client:
        assert client.get(f"{example}/ratings").json == rated
        wait_for(lambda: client.get(job).json["state"] == "done", "the job")


def test_a_site_that_cannot_store_still_plays_and_solves_and_then_recovers(tmp_path):
    obstacle = tmp_path / "file"
    obstacle.touch()
    with started(obstacle / "data") as client:
        daily = client.get("/daily/nurikabe").json
        solved = {"board": client.post("/solve?time_limit=60", json=daily).json["solution"]}
        verify = f"/puzzles/nurikabe/{daily['code']}/verify"
        verdict = client.post(verify, json=solved).json
        assert (verdict["status"], verdict["recorded"]) == ("solved", False)
        assert client.post("/generate", json=ORDER).json["code"] == "unavailable"
        assert client.get("/readyz").json["status"] == "degraded"
        assert (
            float(re.search(r"^kabe_database_failures_total (.+)", client.get("/metrics").text, re.M)[1]) >= 2
        )
        obstacle.unlink()
        assert client.post(verify, json=solved).json["recorded"]
