"""Rate limits, headers and metrics."""

import gzip
import re
import time

import pytest


def is_limited(client, address="192.0.2.1", **headers):
    reply = client.post("/grade", data="?", environ_base={"REMOTE_ADDR": address}, headers=headers)
    return reply.status_code == 429


def test_engine_routes_share_one_allowance_and_leave_the_rest_alone(client_with):
    client = client_with(rate_limit="2/hour")
    assert [client.post(route, data="2x2:4c").status_code for route in ("/solve", "/hint")] == [200, 200]
    refusal = client.post("/generate", json={})
    assert (refusal.status_code, refusal.json["code"]) == (429, "rate-limited")
    assert 3000 < int(refusal.headers["Retry-After"]) <= 3600
    assert [client.post("/validate", data="2x2:4c").status_code for _ in range(3)] == [200] * 3
    assert [client.post("/puzzles/nurikabe/0/verify", json={}).status_code for _ in range(3)] == [
        422,
        422,
        429,
    ]


def test_a_client_is_an_ipv4_address_or_an_ipv6_network(client_with):
    client = client_with(rate_limit="1/hour")
    addresses = [
        "192.0.2.1",
        "192.0.2.2",
        "::ffff:192.0.2.2",
        "2001:db8::1",
        "2001:db8::2",
        "2001:db8:0:1::1",
    ]
    assert [is_limited(client, address) for address in addresses] == [False, False, True, False, True, False]


@pytest.mark.parametrize(("proxies", "limited"), [(0, [False, True, True]), (1, [False, False, True])])
def test_only_trusted_proxies_can_name_the_client(client_with, proxies, limited):
    client = client_with(rate_limit="1/hour", trusted_proxies=proxies)
    chains = ["192.0.2.7", "192.0.2.8", "192.0.2.9, 192.0.2.8"]
    assert [is_limited(client, **{"X-Forwarded-For": chain}) for chain in chains] == limited


@pytest.mark.parametrize("path", ["/", "/docs", "/healthz", "/nothing"])
def test_every_reply_has_the_strict_policy(client_with, path):
    headers = client_with().get(path).headers
    assert headers["Content-Security-Policy"].startswith(
        "default-src 'none'; script-src 'self' 'unsafe-eval';"
    )
    assert "unsafe-inline" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "Strict-Transport-Security" not in headers


def test_https_through_a_trusted_proxy_is_made_permanent(client_with):
    reply = client_with(trusted_proxies=1).get("/healthz", headers={"X-Forwarded-Proto": "https"})
    assert "Strict-Transport-Security" in reply.headers


def test_cors_is_open_by_default_and_never_has_credentials(client):
    asking = {"Origin": "https://a.example", "Access-Control-Request-Method": "POST"}
    for reply in (client.options("/solve", headers=asking), client.post("/solve", headers=asking)):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in reply.headers


def test_cors_can_be_narrowed(client_with):
    client = client_with(cors_origins=("https://a.example",))
    origins = ["https://a.example", "https://a.example.org", "https://b.example"]
    allowed = [
        client.get("/healthz", headers={"Origin": name}).access_control_allow_origin for name in origins
    ]
    assert allowed == ["https://a.example", None, None]


@pytest.mark.parametrize("origin", [None, "http://[::1]:3000", "http://1:3000", "http://[::1]:30001"])
def test_narrowed_cors_reads_origins_literally_and_always_varies(client_with, origin):
    client = client_with(cors_origins=("http://[::1]:3000",))
    for path in ("/", "/openapi.json", "/nothing"):
        reply = client.get(path, headers={"Origin": origin} if origin else {})
        assert reply.access_control_allow_origin == (origin if origin == "http://[::1]:3000" else None)
        assert "Origin" in reply.vary


@pytest.mark.parametrize(("later", "seconds"), [(0.0, 60), (0.7, 60), (58.6, 2), (59.9, 1)])
def test_retry_after_is_rounded_up(client_with, monkeypatch, later, seconds):
    client = client_with(rate_limit="1/minute")
    now = int(time.time()) + 0.875
    monkeypatch.setattr(time, "time", lambda: now)
    assert not is_limited(client)
    now += later
    refusal = client.post("/grade", data="?", environ_base={"REMOTE_ADDR": "192.0.2.1"})
    assert refusal.headers["Retry-After"] == str(seconds)


def test_a_request_id_is_kept_only_if_harmless(client):
    def echoed(given):
        return client.get("/healthz", headers={"X-Request-ID": given}).headers["X-Request-ID"]

    assert echoed("abc-123") == "abc-123"
    assert re.fullmatch("[0-9a-f]{16}", echoed("<b>"))


def test_metrics_count_by_route_and_a_client_cannot_add_labels(client_with):
    client = client_with()
    for code in "01":
        client.get(f"/puzzles/nurikabe/{code}")
        client.open(f"/made-up-{code}", method=f"MADEUP{code}")
    metrics = client.get("/metrics").text
    assert 'kabe_requests_total{method="GET",route="/puzzles/<kind>/<code>",status="200"} 2.0' in metrics
    assert 'kabe_requests_total{method="other",route="other",status="404"} 2.0' in metrics


def test_a_replica_is_not_ready_without_its_engine(client, services, monkeypatch):
    assert client.post("/solve", data="2x2:4c").status_code == 200
    assert client.get("/readyz").json == {"status": "ok", "checks": {"engine": True, "database": True}}
    monkeypatch.setattr(services.pool, "broken", True)
    assert client.get("/readyz").status_code == 503


def test_large_replies_are_compressed(client):
    packed = client.get("/openapi.json", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == client.get("/openapi.json").data
