"""Reading a request's body and query into the fields that its schema checks."""

import json
from typing import Any

from flask import Request
from marshmallow import Schema, fields
from webargs.flaskparser import FlaskParser

from kabe_rules import KabeError, TooLarge
from kabe_rules.text.message import Message
from kabe_server.http.language import choose_language
from kabe_server.reading.decoding import decode_source
from kabe_server.reading.request import as_request
from kabe_server.settings import MAX_BODY_BYTES

MOST_BRACKETS = 200_000
"""Lists and objects are the costly part of JSON. The longest game that `/review` takes has about 80,000."""


class RequestParser(FlaskParser):
    """Takes fields from the body and the query. It ignores the content type, which curl sets by itself."""

    def load_json(self, req: Request, schema: Schema) -> dict[str, Any]:
        body = read_body(req, MAX_BODY_BYTES)
        _check_brackets(body)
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


def read_body(request: Request, most: int) -> bytes:
    """Read the whole body. Raises KabeError if it has more than `most` bytes, or is a form."""
    body = request.stream.read(most + 1)
    if len(body) > most:
        raise TooLarge(Message("http.body.too-large", most=most))
    if request.mimetype == "multipart/form-data" and body.lstrip().startswith(b"--"):
        raise KabeError(Message("http.body.form-upload"))
    return body


def _check_brackets(body: bytes) -> None:
    """Refuse JSON with too many lists and objects before it is parsed."""
    if b"{" in body and sum(map(body.count, b"[{")) > MOST_BRACKETS:
        raise TooLarge(Message("http.body.many-brackets", most=MOST_BRACKETS))


def _puzzle_request(body: bytes, in_query: str | None) -> dict[str, Any]:
    """Read the fields of a route that takes a puzzle.

    The query's puzzle counts only where the body has none: it is empty, or holds only other fields.
    """
    source = decode_source(body) if body.strip() or in_query is None else {}
    if isinstance(source, dict):
        choose_language(source.get("lang"))
    if in_query is not None and isinstance(source, dict) and not source.get("puzzle", source.get("clues")):
        source = {**source, "puzzle": in_query}
    return as_request(source)


def _plain_request(body: bytes) -> dict[str, Any]:
    """Read the fields of a route that takes no puzzle, whose body must be a JSON object."""
    if not body.strip():
        return {}
    try:
        source = decode_source(body)
    except KabeError as error:
        raise KabeError(error.cause) from None  # not BadPuzzle, since this route takes no puzzle
    if not isinstance(source, dict):
        raise KabeError(Message("http.body.not-an-object"))
    choose_language(source.get("lang"))
    return source


def _typed(text: str, field: fields.Field[Any]) -> object:
    """Read a value in the query. A query holds only text, so other values are written as in JSON."""
    if isinstance(field, fields.String):
        return text
    try:
        return json.loads(text.lower() if isinstance(field, fields.Boolean) else text)
    except (ValueError, RecursionError):
        return text
