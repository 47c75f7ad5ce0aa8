"""The routes for whoever runs the site."""

from flask import Response, current_app, jsonify
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kabe_rules.text.message import Message
from kabe_server.errors import Unavailable
from kabe_server.http.openapi import new_blueprint
from kabe_server.http.routes.context import services
from kabe_server.http.schemas import replies

blueprint = new_blueprint("health", "For whoever runs the site")


@blueprint.get("/healthz")
@blueprint.response(200, replies.Health)
def alive() -> Response:
    """Say that the web process answers"""
    return jsonify(status="ok")


@blueprint.get("/readyz")
@blueprint.response(200, replies.Health)
def ready() -> Response:
    """Say whether this replica can solve, and which other parts work

    A lost database or broker is `degraded`, not 503: every replica loses it at once, and play goes on.
    """
    checks = services().checks()
    if not checks["engine"]:
        raise Unavailable(Message("http.not-ready"))
    return jsonify(status="ok" if all(checks.values()) else "degraded", checks=checks)


@blueprint.get("/metrics")
@blueprint.response(200, {"type": "string"}, content_type="text/plain")
def metrics() -> Response:
    """Give this replica's metrics, for Prometheus"""
    return Response(generate_latest(current_app.extensions["metrics"]), content_type=CONTENT_TYPE_LATEST)
