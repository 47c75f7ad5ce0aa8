"""Limiting how many costly requests each client may send."""

import math
import time

from flask import Flask, Response, request
from flask_limiter import Limiter, RateLimitExceeded

from kabe_rules.text.message import Message
from kabe_server.http.clients import client_of_request
from kabe_server.http.problems import problem
from kabe_server.settings import BROKER_TIMEOUTS, Settings

ALLOWANCES = {
    "engine": "engine",
    "learning": "engine",
    "setting": "engine",
    "scan": "engine",
    "jobs": "engine",
    "puzzles": "feedback",
}
"""The allowance that each blueprint's POSTs use. There are two, so that hints cannot block a solve."""


def install(app: Flask, settings: Settings) -> None:
    if settings.rate_limit is None:
        return
    limiter = Limiter(
        lambda: f"{_allowance()}:{client_of_request()}",
        app=app,
        application_limits=[settings.rate_limit],
        storage_uri=settings.broker_url or "memory://",
        storage_options=dict(BROKER_TIMEOUTS) if settings.broker_url else {},
        in_memory_fallback_enabled=True,
        key_prefix="kabe",
    )
    limiter.request_filter(lambda: _allowance() is None)

    @app.errorhandler(RateLimitExceeded)
    def refuse(error: RateLimitExceeded) -> Response:
        reset_at = limiter.current_limit.window.reset_time if limiter.current_limit else 0
        cause = Message("http.rate-limited", rate=str(error.limit.limit))
        return problem("rate-limited", cause, retry_after=max(1, math.ceil(reset_at - time.time())))


def allowance_of(blueprint: str, method: str) -> str | None:
    """Name the allowance that a route uses. Gives None for one that is free."""
    return ALLOWANCES.get(blueprint) if method == "POST" else None


def _allowance() -> str | None:
    return allowance_of(request.blueprint or "", request.method)
