"""Showing a user's own input inside a message."""

from __future__ import annotations

from kabe_rules.text.message import Message

LONGEST_QUOTE = 24


def printable(text: str) -> str:
    """Escape each character that could steer a terminal, or end a line or a column."""
    return "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in text)


def quoted(value: object) -> Message | str:
    """Describe a piece of input for a message: briefly, in JSON's terms, and with no control characters."""
    if isinstance(value, str):
        ellipsis = "..." if len(value) > LONGEST_QUOTE else ""
        return Message("value.text", text=printable(value[:LONGEST_QUOTE]) + ellipsis)
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return Message("value.huge") if abs(value) >= 10**15 else str(value)
    if isinstance(value, dict):
        return Message("value.object")
    if isinstance(value, list | tuple):
        return Message("value.list")
    return Message("value.other", type=type(value).__name__)
