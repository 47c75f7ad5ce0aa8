"""Showing a user's own input inside a message."""

from __future__ import annotations

from kabe_rules.text.message import Message

LONGEST_QUOTE = 24


def counted(number: int, noun: str) -> str:
    """'1 cell', '3 cells'."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: list[str], conjunction: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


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
