"""Helpers that views in several files need."""

from flask import current_app

from kabe_rules import BadField
from kabe_rules.kinds.registry import puzzle_type_of
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server import catalogue
from kabe_server.catalogue import Entry
from kabe_server.errors import NotFound
from kabe_server.services import WebServices

TODAY = "daily"


def services() -> WebServices:
    """Give the services of the application that is answering this request."""
    found: WebServices = current_app.extensions["kabe"]
    return found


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
        raise NotFound(calendar.why_missing(code) or Message("http.no-puzzle", kind=kind, code=quoted(code)))
    return entry


def shared_entry(kind: str, code: str) -> Entry:
    """Do as `entry_at` does for an address that people pass on, which may also name today's puzzle."""
    calendar = services().calendars[known_kind(kind)]
    return calendar.entry(calendar.days()[-1]) if code == TODAY else entry_at(kind, code)
