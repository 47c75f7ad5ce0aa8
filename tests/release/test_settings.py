"""A site that was set up for the release starts as it did, and obeys the same settings."""

import shutil
import socket

import pytest

from tests.live_server import LiveServer, wait_for
from tests.release.command import kabe
from tests.release.shapes import NURIKABE

NAMES = (
    "DATABASE_URL BROKER_URL WORKERS WORKER_MEMORY_MB TIME_LIMIT MAX_TIME_LIMIT JOB_TIME_LIMIT MAX_JOBS "
    "DAILY_AHEAD RATE_LIMIT TRUSTED_PROXIES CORS_ORIGINS"
)
ORIGIN = "https://a.example"


@pytest.fixture
def serve_on_taken_port():
    """Arguments with which the command ends at once, even if it takes every setting."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield "serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1]


@pytest.mark.parametrize("name", NAMES.split())
def test_a_bad_value_is_refused_by_name(serve_on_taken_port, name):
    assert f"KABE_{name}" in kabe(*serve_on_taken_port, env={f"KABE_{name}": "-1 !"}, status=2).stderr


def test_a_worker_needs_a_broker():
    assert "KABE_BROKER_URL" in kabe("worker", env={"KABE_BROKER_URL": None}, status=2).stderr


def test_a_site_obeys_its_settings(tmp_path):
    storage = {"database_url": f"sqlite:///{tmp_path}/site.db", "daily_ahead": 0}
    engine = {"workers": 1, "worker_memory_mb": 900, "time_limit": 1e-9, "max_time_limit": 30}
    clients = {"rate_limit": "3/hour", "trusted_proxies": 1, "cors_origins": f"{ORIGIN},https://b.example"}
    with LiveServer(**storage, **engine, **clients, job_time_limit=0.001, max_jobs=1) as site:
        assert site.post("/solve", NURIKABE).json["status"] == "timeout"
        assert site.post("/solve?time_limit=31", NURIKABE).json["code"] == "bad-field"
        job = site.post("/generate", {"kind": "nurikabe", "width": 30, "height": 30, "level": "expert"})
        wait_for(lambda: site.get(job.headers["Location"]).json["state"] == "failed", "the job's time limit")

        refusal = site.post("/solve", NURIKABE)
        assert (refusal.status, refusal.json["code"]) == (429, "rate-limited")
        assert int(refusal.headers["Retry-After"]) > 0
        other = site.post("/solve", NURIKABE, headers={"X-Forwarded-For": "192.0.2.1", "Origin": ORIGIN})
        assert (other.status, other.headers["Access-Control-Allow-Origin"]) == (200, ORIGIN)
        assert b"\nkabe_engine_workers 1.0" in site.get("/metrics").body
    assert (tmp_path / "site.db").stat().st_size


def test_the_compiled_page_is_kept_where_the_setting_says(tmp_path):
    if not shutil.which("node"):
        pytest.skip("only Node compiles the page, and it is not on PATH")
    kabe("site", tmp_path / "site", env={"KABE_SITE_CACHE": str(tmp_path / "cache")})
    assert any((tmp_path / "cache").iterdir())
