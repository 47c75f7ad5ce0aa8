"""Real replicas and Celery workers on real PostgreSQL and Redis."""

import contextlib
import json
import re
import subprocess
from pathlib import Path

import pytest

from kabe_server.http.gunicorn.request_head import LONGEST_LINE
from tests.live_server import PATIENCE, Client, KabeProcess, LiveServer, free_port, wait_for
from tests.server.backends import QUIET, Redis, is_listening, program
from tests.server.causes import said
from tests.server.processes import ORDER, engine_processes, linux_only, skip_lease, wait_until_dead

pytestmark = linux_only

NGINX_SITE = Path(__file__).parents[2] / "deploy/nginx.conf"
NGINX_MAIN = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http { client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path body; scgi_temp_path body;
       uwsgi_temp_path body; include site.conf; }"""
ALLOWANCE = 30


class Cluster:
    def __init__(self, stack, postgres, folder):
        self.redis = stack.enter_context(contextlib.closing(Redis(folder)))
        self.settings = {"database_url": postgres.new_database(), "broker_url": self.redis.url}
        limits = {"rate_limit": f"{ALLOWANCE}/hour", "trusted_proxies": 1}
        together = [LiveServer(**self.settings, **limits) for _ in range(2)]
        self.first, self.second = map(stack.enter_context, together)

    def worker(self):
        return KabeProcess("worker", **self.settings)

    def order(self):
        return self.first.post("/generate", ORDER).headers["Location"]

    def wait_until(self, job, state):
        wait_for(lambda: self.second.get(job).json["state"] == state, f"the job to be {state}")


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Cluster(stack, postgres, tmp_path_factory.mktemp("redis"))


def generator_of(worker):
    return wait_for(lambda: engine_processes(worker, generating=True), "the generator")


def test_replicas_that_start_together_agree(cluster):
    first, second = cluster.first, cluster.second
    assert first.get("/daily/nurikabe").json == second.get("/daily/nurikabe").json
    first.post("/puzzles/nurikabe/0/verify?player=p", first.get("/puzzles/nurikabe/0").body)
    assert second.post("/puzzles/nurikabe/0/ratings", {"player": "p", "level": "easy"}).json["solves"] == 1
    assert not first.data_dir.exists()
    assert "database failed" not in first.log + second.log


def is_shared(cluster, address):
    """Whether a client that uses up its allowance at one replica is refused by the other."""
    client = {"headers": {"X-Forwarded-For": address}}
    for _ in range(ALLOWANCE):
        cluster.first.post("/solve", "", **client)
    return cluster.second.post("/solve", "", **client).status == 429


def test_a_job_outlives_its_workers_and_is_finished_once(cluster, gate):
    job = cluster.order()
    with cluster.worker() as stopped:
        generator_of(stopped)
        stopped.process.terminate()
        assert stopped.process.wait(PATIENCE) == 0
    with cluster.worker() as killed:
        generator = generator_of(killed)
        cluster.wait_until(job, "running")
        killed.process.kill()
        killed.process.wait()
    gate.open()
    wait_until_dead(generator)
    skip_lease(database_url=cluster.settings["database_url"])
    with cluster.worker() as last:
        cluster.wait_until(job, "done")
        wait_for(lambda: "a job is done" in last.log, "the log")

        gate.shut()
        unwanted = cluster.order()
        generator = generator_of(last)
        assert cluster.second.call("DELETE", unwanted).json["state"] == "cancelled"
        wait_until_dead(generator)
        assert [json.loads(line)["message"] for line in last.log.splitlines()].count("a job is done") == 1


def test_without_redis_only_generating_stops_and_all_recovers(cluster):
    server = cluster.first
    addresses = (f"2001:db8:{number:x}::" for number in range(0x10000))
    wait_for(lambda: is_shared(cluster, next(addresses)), "shared rate limits")  # Redis has only a second
    with cluster.worker():
        cluster.wait_until(cluster.order(), "done")
        cluster.redis.close()
        try:
            refusal = server.post("/generate", ORDER)
            assert (refusal.status, refusal.json["code"]) == (503, "unavailable")
            assert refusal.headers["Retry-After"]
            assert server.post("/solve?time_limit=60", "2x2:4c").json["status"] == "unique"
            assert server.get("/daily/nurikabe").status == 200
            assert server.get("/readyz").json["checks"] == {"engine": True, "database": True, "broker": False}
        finally:
            cluster.redis.start()
        cluster.wait_until(cluster.order(), "done")
    assert server.get("/readyz").json["status"] == "ok"
    wait_for(lambda: is_shared(cluster, next(addresses)), "shared rate limits")


def test_without_postgresql_play_goes_on_and_all_recovers(cluster, postgres):
    server = cluster.first
    daily = server.get("/daily/nurikabe").json
    postgres.stop()
    try:
        assert server.get("/daily/nurikabe").json == daily
        assert (
            server.post("/puzzles/nurikabe/0/verify", server.get("/puzzles/nurikabe/0").body).json["status"]
            == "solved"
        )
        assert server.get("/puzzles/nurikabe/0/ratings").json["code"] == "unavailable"
    finally:
        postgres.start()
    assert server.get("/puzzles/nurikabe/0/ratings").status == 200


@contextlib.contextmanager
def nginx_before(ports, folder):
    port = free_port()
    site = NGINX_SITE.read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    replicas = "".join(f"server 127.0.0.1:{to};" for to in ports)
    site, changes = re.subn(r"resolver .*\s+server web:8000 resolve;", replicas, site)
    assert changes == 1
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(NGINX_MAIN)
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", folder / "nginx.conf"], **QUIET) as nginx:
        try:
            wait_for(lambda: nginx.poll() is not None or is_listening(port), "nginx")
            yield Client(port)
        finally:
            nginx.terminate()


def test_the_shipped_nginx_site_spreads_requests_and_passes_a_dead_replica_by(cluster, tmp_path):
    with nginx_before([free_port(), cluster.first.port, cluster.second.port], tmp_path) as front:
        replies = [front.post("/validate", "2x2:4c") for _ in range(6)]
    assert {reply.status for reply in replies} == {200}
    assert {len(reply.headers.get_all("X-Request-ID")) for reply in replies} == {1}
    for replica in (cluster.first, cluster.second):
        assert any(reply.headers["X-Request-ID"] in replica.log for reply in replies)


def test_the_errors_of_nginx_itself_are_like_those_of_the_api(client, tmp_path):
    with nginx_before([free_port()], tmp_path) as front:
        replies = [
            (413, "too-large", front.post("/solve", b" " * 2_000_000)),
            (404, "not-found", front.get("/metrics")),
            (404, "not-found", front.get("/nginx/unavailable")),
            (503, "unavailable", front.post("/solve", "2x2:4c")),
            (400, "bad-request", front.get("/", headers={"Cookie": "a" * 9000})),
            (400, "bad-request", front.call("TRACE", "/")),
            (400, "bad-request", front.get("/solve?puzzle=" + "a" * 9000)),
        ]
    exposed = client.get("/healthz").headers["Access-Control-Expose-Headers"]
    for status, code, reply in replies:
        assert (reply.status, reply.json["status"], reply.json["code"]) == (status, status, code)
        assert reply.headers.get_content_type() == "application/problem+json"
        assert re.fullmatch("[0-9a-f]{32}", reply.headers["X-Request-ID"])
        assert reply.headers["Access-Control-Expose-Headers"] == exposed
        assert reply.headers["Retry-After"] == ("5" if status == 503 else None)
    assert (
        said("http.long-address", most=LONGEST_LINE).replace(",094", "094") == replies[-1][2].json["detail"]
    )
