"""The routes that check, convert and draw. They need only the rules, and no engine process."""

from typing import Any

from flask import Response, jsonify

from kabe_rules.formats.svg import render_svg
from kabe_server.export import conversion
from kabe_server.http.language import reply_language
from kabe_server.http.openapi import new_blueprint
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.requests import BOARD_EXAMPLE, EXAMPLE, BoardRequest, ConvertRequest

SVG = "image/svg+xml"

blueprint = new_blueprint("boards", "Check, convert and draw")


@blueprint.post("/validate")
@blueprint.arguments(BoardRequest(), example=BOARD_EXAMPLE)
@blueprint.response(200, replies.Validation)
def validate(fields: dict[str, Any]) -> Response:
    """Check a board by the rules alone"""
    report = fields["puzzle"].check(fields["board"])
    return jsonify(**report.to_dict(reply_language()), notes=fields["notes"])


@blueprint.post("/convert")
@blueprint.arguments(ConvertRequest(), example={**EXAMPLE, "to": "puzzlink"})
@blueprint.response(200, replies.Conversion)
def convert(fields: dict[str, Any]) -> Response:
    """Write a puzzle in another format"""
    arguments = [fields[name] for name in ("puzzle", "to", "board", "title", "author")]
    return jsonify(**conversion.convert(*arguments), notes=fields["notes"])


@blueprint.post("/render")
@blueprint.arguments(BoardRequest(), example=BOARD_EXAMPLE)
@blueprint.response(200, {"type": "string"}, content_type=SVG)
def render(fields: dict[str, Any]) -> Response:
    """Draw a puzzle and its marks"""
    return Response(render_svg(fields["puzzle"], fields["board"]), mimetype=SVG)
