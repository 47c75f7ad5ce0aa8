"""Giving each request an id, a line in the log, and its place in the metrics."""

import logging
import re
import secrets
import time
from collections.abc import Iterator
from http import HTTPMethod

from flask import Flask, Response, g, request
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from kabe_server import logs
from kabe_server.services import WebServices

ID_HEADER = "X-Request-ID"
HARMLESS_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
BUCKETS = (0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 10, 60)

log = logging.getLogger(__name__)


class ServiceMetrics(Collector):
    """Reads the pool's and the database's counters whenever Prometheus asks."""

    def __init__(self, services: WebServices) -> None:
        self._services = services

    def collect(self) -> Iterator[Metric]:
        pool, database = self._services.pool, self._services.database
        yield GaugeMetricFamily("kabe_engine_workers", "Engine processes.", pool.size)
        yield GaugeMetricFamily("kabe_engine_busy", "Requests in an engine process.", pool.busy)
        yield GaugeMetricFamily("kabe_engine_waiting", "Requests that wait for one.", pool.waiting)
        yield CounterMetricFamily("kabe_engine_starts", "Engine processes started.", pool.started)
        yield CounterMetricFamily("kabe_database_failures", "Failed transactions.", database.failures)


def install(app: Flask, services: WebServices) -> None:
    registry = app.extensions["metrics"] = CollectorRegistry()
    registry.register(ServiceMetrics(services))
    ProcessCollector(registry=registry)
    answered = Counter("kabe_requests", "Requests.", ["method", "route", "status"], registry=registry)
    durations = Histogram(
        "kabe_request_seconds", "Time to answer.", ["route"], registry=registry, buckets=BUCKETS
    )

    @app.before_request
    def begin() -> None:
        g.start = time.perf_counter()
        given = request.headers.get(ID_HEADER, "")
        logs.request_id.set(given if HARMLESS_ID.fullmatch(given) else secrets.token_hex(8))

    @app.after_request
    def end(reply: Response) -> Response:
        seconds = time.perf_counter() - g.start
        # Labels come from fixed sets: a client must not be able to grow the registry.
        route = request.url_rule.rule if request.url_rule else "other"
        method = request.method if request.method in HTTPMethod.__members__ else "other"
        answered.labels(method, route, reply.status_code).inc()
        durations.labels(route).observe(seconds)
        facts = {"method": method, "path": request.path[:200], "status": reply.status_code}
        log.info("request", extra={"facts": {**facts, "ms": round(seconds * 1000, 1)}})
        reply.headers[ID_HEADER] = logs.request_id.get()
        return reply

    @app.teardown_request
    def forget(_: BaseException | None) -> None:
        logs.request_id.set("")
