"""From a request's body and query to the fields that its schema checks."""

import json
from typing import Any

from flask import Request
from marshmallow import Schema, fields
from webargs.flaskparser import FlaskParser

from kabe_rules import KabeError, TooLarge
from kabe_server.reading.decoding import as_request, decode_source
from kabe_server.settings import MAX_BODY_BYTES

CUT_SHORT = "the body is broken, ended early, or took too long to arrive"
FORM_UPLOAD = "the body is a form upload; send the file itself, as with curl --data-binary @FILE"


class RequestParser(FlaskParser):
    """Ignores the content type, which curl and browsers fill in by themselves."""

    def load_json(self, req: Request, schema: Schema) -> dict[str, Any]:
        body = _read(req)
        if req.mimetype == "multipart/form-data" and body.lstrip().startswith(b"--"):
            raise KabeError(FORM_UPLOAD)
        if "puzzle" in schema.fields:
            given = _puzzle_request(body, req.args.get("puzzle"))
        else:
            given = _plain_request(body)
        filled = {name: value for name, value in given.items() if value is not None}
        return {**self.load_querystring(req, schema), **filled}

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        known = schema.fields
        return {
            name: _typed(text, known[name])
            for name, text in req.args.items()
            if name in known and name != "puzzle"
        }


def _read(request: Request) -> bytes:
    promised = request.content_length
    too_large = TooLarge(f"a request's body may have {MAX_BODY_BYTES} bytes, and this one has more")
    if (promised or 0) > MAX_BODY_BYTES:
        raise too_large
    try:
        body = request.stream.read(MAX_BODY_BYTES + 1 if promised is None else promised)
    except Exception:  # each web server has its own errors for broken chunks
        raise KabeError(CUT_SHORT) from None
    if len(body) > MAX_BODY_BYTES:
        raise too_large
    if len(body) < (promised or 0):
        raise KabeError(CUT_SHORT)
    return body


def _puzzle_request(body: bytes, in_query: str | None) -> dict[str, Any]:
    """The query's puzzle counts where the body has none: it is empty, or holds only other fields."""
    source = decode_source(body) if body.strip() or in_query is None else {}
    if in_query is not None and isinstance(source, dict) and not source.get("puzzle", source.get("clues")):
        source = {**source, "puzzle": in_query}
    return as_request(source)


def _plain_request(body: bytes) -> dict[str, Any]:
    if not body.strip():
        return {}
    try:
        source = decode_source(body)
    except KabeError as error:
        raise KabeError(str(error)) from None  # it is the request that is bad: there is no puzzle in it
    if not isinstance(source, dict):
        raise KabeError("the body must be a JSON object")
    return source


def _typed(text: str, field: fields.Field[Any]) -> object:
    """A query holds only text, so other values are written there as in JSON."""
    if isinstance(field, fields.String):
        return text
    try:
        return json.loads(text.lower() if isinstance(field, fields.Boolean) else text)
    except (ValueError, RecursionError):
        return text
