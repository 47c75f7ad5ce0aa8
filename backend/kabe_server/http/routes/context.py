"""Helpers that views in several files need."""

from flask import current_app

from kabe_rules import BadField
from kabe_rules.kinds.registry import puzzle_type_of
from kabe_server.errors import NotFound
from kabe_server.services import WebServices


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
