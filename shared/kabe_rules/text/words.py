"""Small pieces of the sentences that people read."""

from __future__ import annotations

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
    """With nothing that could steer a terminal, or end a line or a column."""
    return "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in text)


def quoted(value: object) -> str:
    """A piece of user input as a message may show it: short, and with no control characters."""
    if isinstance(value, str):
        shown = printable(value[:LONGEST_QUOTE])
        return f'"{shown}..."' if len(value) > LONGEST_QUOTE else f'"{shown}"'
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return "a huge number" if abs(value) >= 10**15 else str(value)
    if isinstance(value, dict):
        return "an object"
    return "a list" if isinstance(value, list | tuple) else f"a value of type {type(value).__name__}"
