"""The route that reads a puzzle from a picture."""

from typing import Any

from flask import Response, jsonify, request

from kabe_server.http.language import reply_language
from kabe_server.http.openapi import new_blueprint
from kabe_server.http.routes.context import engine_limits, refuse_early, services
from kabe_server.http.schemas.body import read_body
from kabe_server.http.schemas.scan import Scan, ScanQuery
from kabe_server.settings import MAX_PICTURE_BYTES
from kabe_server.workers import scanning

PICTURE = {
    "description": "A screenshot or a photo, of up to 15 MB and 50 megapixels. It is not kept.",
    "required": True,
    "content": {
        f"image/{name}": {"schema": {"type": "string", "format": "binary"}}
        for name in ("png", "jpeg", "webp")
    },
}

blueprint = new_blueprint("scan", "Read a picture")
blueprint.before_request(refuse_early)


@blueprint.post("/scan")
@blueprint.doc(requestBody=PICTURE)
@blueprint.arguments(ScanQuery(), location="query")
@blueprint.response(200, Scan)
def scan(query: dict[str, Any]) -> Response:
    """Read the puzzle in a screenshot or a photo"""
    result = scanning.scan(
        services().pool,
        read_body(request, MAX_PICTURE_BYTES),
        query.get("kind"),
        query.get("corners"),
        (query["width"], query["height"]) if "width" in query else None,
        **engine_limits(services().settings.time_limit),
    )
    return jsonify(result.to_dict(reply_language()))
