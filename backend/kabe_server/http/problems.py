"""Every error as application/problem+json (RFC 9457)."""

import json
import logging
from http import HTTPStatus

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from kabe_rules import KabeError
from kabe_rules.text.words import listed, quoted
from kabe_server.errors import NotFound, Unavailable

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
    "busy": 503,
    "unavailable": 503,
}

log = logging.getLogger(__name__)


def problem(code: str, detail: str, *, retry_after: int = 2) -> Response:
    status = STATUSES[code]
    title = HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail}
    reply = Response(json.dumps(body) + "\n", status, mimetype=MEDIA_TYPE)
    if status in (429, 503):
        reply.headers["Retry-After"] = str(retry_after)
    return reply


def install(app: Flask) -> None:
    for error_type in (KabeError, NotFound, Unavailable):
        app.register_error_handler(error_type, lambda error: problem(error.code, str(error)))
    app.register_error_handler(HTTPException, _routing_problem)
    app.register_error_handler(Exception, _fault)


def _routing_problem(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = sorted(error.valid_methods or [])
        detail = f"this route takes {listed(allowed, 'or')}, not {quoted(request.method)}"
        reply = problem("method-not-allowed", detail)
        reply.allow.update(allowed)
        return reply
    if error.code == 404:
        return problem("not-found", f"there is no route {quoted(request.path)}; /docs lists them")
    return problem("bad-request", error.description or error.name)


def _fault(error: Exception) -> Response:
    log.error("a request failed", exc_info=error)
    return problem("internal", "this is a fault in Kabe; the log has it under this reply's X-Request-ID")
