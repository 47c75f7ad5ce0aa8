"""Helpers that views in several files need."""

from typing import Any

from flask import current_app, request

from kabe_rules import BadField
from kabe_rules.kinds.registry import kind_name, puzzle_type_of
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server import catalogue
from kabe_server.catalogue import Entry
from kabe_server.errors import NotFound
from kabe_server.http.clients import client_of_request, connection_of_request
from kabe_server.services import WebServices
from kabe_server.workers.scheduling import Caller

TODAY = "daily"


def services() -> WebServices:
    """Give the services of the application that is answering this request."""
    found: WebServices = current_app.extensions["kabe"]
    return found


def refuse_early() -> None:
    """Refuse before reading the puzzle if the client has no place in the queue, so a flood costs little."""
    if request.method == "POST":
        services().pool.check_capacity(_caller())


def engine_limits(time_limit: float) -> dict[str, Any]:
    """Give the limits of the engine task that this request is about to wait for.

    Work for a client that has left, such as an editor whose draft has changed, is dropped.
    """
    connection = connection_of_request()
    connection.end_turn()
    return {"time_limit": time_limit, "caller": _caller(), "watch": lambda _: connection.is_open()}


def _caller() -> Caller:
    return Caller(client_of_request(), request.endpoint or "")


def known_kind(kind: str) -> str:
    """Check the kind that a path names. Raises NotFound, since a wrong path is a 404."""
    try:
        return puzzle_type_of(kind).kind
    except BadField as error:
        raise NotFound(error.cause) from None


def entry_at(kind: str, code: str) -> Entry:
    """Find a shipped, daily or collected puzzle by its code. Raises NotFound."""
    calendar = services().calendars[known_kind(kind)]
    entry = catalogue.find(kind, code) or calendar.find(code) or services().collections.find(kind, code)
    if entry is None:
        unknown = Message("http.no-puzzle", kind=kind_name(kind), code=quoted(code))
        raise NotFound(calendar.why_missing(code) or unknown)
    return entry


def shared_entry(kind: str, code: str) -> Entry:
    """Do as `entry_at` does for an address that people pass on, which may also name today's puzzle."""
    calendar = services().calendars[known_kind(kind)]
    return calendar.entry(calendar.days()[-1]) if code == TODAY else entry_at(kind, code)
