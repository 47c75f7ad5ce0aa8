"""Answering every error as application/problem+json (RFC 9457)."""

import json
import logging
from http import HTTPStatus

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from kabe_rules import KabeError
from kabe_rules.text.message import Message, rendered
from kabe_rules.text.words import quoted
from kabe_server.errors import ServiceError
from kabe_server.http.clients import REFUSAL_KEY
from kabe_server.http.language import reply_language

MEDIA_TYPE = "application/problem+json"
STATUSES = {
    "bad-request": 400,
    "not-found": 404,
    "method-not-allowed": 405,
    "too-large": 413,
    "bad-puzzle": 422,
    "bad-board": 422,
    "bad-field": 422,
    "cannot-express": 422,
    "rate-limited": 429,
    "internal": 500,
    "not-installed": 501,
    "busy": 503,
    "unavailable": 503,
}

log = logging.getLogger(__name__)


def problem(code: str, cause: Message | str, *, retry_after: int = 2) -> Response:
    """Make the reply for an error. This is the one place where an error's cause becomes words."""
    status = STATUSES[code]
    title = HTTPStatus(status).phrase
    detail = rendered(cause, reply_language())
    body = {"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail}
    reply = Response(json.dumps(body) + "\n", status, mimetype=MEDIA_TYPE)
    if status in (429, 503):
        reply.headers["Retry-After"] = str(retry_after)
    return reply


def install(app: Flask) -> None:
    for error_type in (KabeError, ServiceError):
        app.register_error_handler(error_type, lambda error: problem(error.code, error.cause))
    app.register_error_handler(HTTPException, _routing_problem)
    app.register_error_handler(Exception, _fault)
    app.before_request(_raise_refusal)


def _raise_refusal() -> None:
    if refusal := request.environ.get(REFUSAL_KEY):
        raise refusal


def _routing_problem(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = sorted(error.valid_methods or [])
        cause = Message("http.wrong-method", allowed=allowed, method=quoted(request.method))
        reply = problem("method-not-allowed", cause)
        reply.allow.update(allowed)
        return reply
    if error.code == 404:
        return problem("not-found", Message("http.no-route", path=quoted(request.path)))
    return problem("bad-request", error.description or error.name)


def _fault(error: Exception) -> Response:
    """Log an error that is Kabe's own fault, and keep its details from the client."""
    log.error("a request failed", exc_info=error)
    return problem("internal", Message("http.internal"))
