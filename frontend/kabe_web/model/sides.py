"""Reading the width or the height of a board as the player has typed it."""

from __future__ import annotations

from kabe_rules.model.errors import BadField
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

LONGEST_NUMBER = 6


def side_name(name: str) -> Message:
    """Return the word for 'width' or 'height'."""
    return Message("page.model.side", side=name)


def typed_side(name: str, text: str) -> int:
    """Return the whole number in the text, or raise BadField. The caller says which sizes are allowed."""
    text = text.strip()
    if not text:
        raise BadField(Message("page.model.side-empty", side=side_name(name)))
    if not (text.isascii() and text.isdigit() and len(text) <= LONGEST_NUMBER):
        raise BadField(Message("page.model.side-not-number", side=side_name(name), text=quoted(text)))
    return int(text)
