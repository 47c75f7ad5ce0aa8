"""Requests: JSON objects that hold a puzzle beside other fields, such as its board."""

from collections.abc import Mapping
from typing import Any

from kabe_rules import BadField, Board, parse
from kabe_rules.model.parsed import Parsed, one_line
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
    take_credits(parsed, request)
    marks = request.get("board")
    return parsed, None if marks is None else parsed.puzzle.board_from_dict(marks)


def take_credits(parsed: Parsed, request: Mapping[str, Any]) -> None:
    """Let a `title` or an `author` beside the puzzle replace the puzzle's own."""
    parsed.title = one_line(request.get("title")) or parsed.title
    parsed.author = one_line(request.get("author")) or parsed.author


def note_unused_solution(parsed: Parsed, request: object) -> None:
    """Say so if there are no marks but a `solution`, as when the reply of `/solve` is posted back whole."""
    if parsed.board is None and isinstance(request, dict):
        holders = [request, request.get("puzzle")]
        if any(isinstance(holder, dict) and holder.get("solution") for holder in holders):
            parsed.add_note(Message("reading.solution-for-board"))
