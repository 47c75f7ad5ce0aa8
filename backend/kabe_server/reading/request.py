"""Requests: JSON objects that hold a puzzle beside other fields, such as its board."""

from typing import Any

from kabe_rules import BadField, Board, parse
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server.reading.decoding import decode_source


def as_request(source: str | dict[str, Any]) -> dict[str, Any]:
    """Give a request's fields. An object with `puzzle` is a request; any other source is the puzzle."""
    if not isinstance(source, dict) or "puzzle" not in source:
        return {"puzzle": source}
    puzzle = source["puzzle"]
    return {**source, "puzzle": decode_source(puzzle) if isinstance(puzzle, str) else puzzle}


def read_request(source: str | dict[str, Any], kind: str | None) -> tuple[Parsed, Board | None]:
    """Read the puzzle of a request or of a bare source, and the request's `board` if it has one."""
    request = as_request(source)
    if kind and request.get("kind") not in (None, kind):
        raise BadField(Message("reading.other-kind", found=quoted(request["kind"]), kind=kind))
    parsed = parse(request["puzzle"], kind or request.get("kind"))
    marks = request.get("board")
    return parsed, None if marks is None else parsed.puzzle.board_from_dict(marks)
