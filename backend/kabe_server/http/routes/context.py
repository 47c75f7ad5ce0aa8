"""What views share."""

from flask import current_app

from kabe_rules import BadField
from kabe_rules.kinds.registry import puzzle_type_of
from kabe_server.errors import NotFound
from kabe_server.services import Services


def services() -> Services:
    found: Services = current_app.extensions["kabe"]
    return found


def known_kind(kind: str) -> str:
    """A kind that a path names. Raises NotFound."""
    try:
        return puzzle_type_of(kind).kind
    except BadField as error:
        raise NotFound(str(error)) from None
