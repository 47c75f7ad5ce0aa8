"""Decoding the JSON inside a Penpa+ link or a pzprv3 file, since the rules import no standard library.

It is lenient, as those programs write the JSON themselves: it checks nesting, but not commas and colons.
"""

from __future__ import annotations

from kabe_rules.notation.digits import is_base, is_digits, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEEPEST = 20
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
WORDS = {"true": True, "false": False}
BACKSLASH, QUOTE = "\x00", "\x01"
"""These stand in for the escapes while the text is split at its quotes. JSON itself never has them."""


def decode_json(text: str) -> Any:
    """Return the list or object that the text starts with. Raises ValueError.

    A number that is not whole becomes None, as null does.
    """
    open_items: list[list[Any]] = []
    for at, piece in enumerate(text.replace("\\\\", BACKSLASH).replace('\\"', QUOTE).split('"')):
        if at % 2 and open_items:
            open_items[-1].append(_unescaped(piece))
            continue
        for token in _tokens(piece):
            if token in ("[", "{") and len(open_items) < DEEPEST:
                open_items.append([])
            elif token in ("[", "{") or not open_items:
                raise ValueError(token)
            elif token in ("]", "}"):
                items = open_items.pop()
                value = items if token == "]" else _object_of(items)
                if not open_items:
                    return value
                open_items[-1].append(value)
            else:
                open_items[-1].append(_plain_value(token))
    raise ValueError("unfinished")


def _tokens(text: str) -> list[str]:
    for bracket in "[]{}":
        text = text.replace(bracket, f" {bracket} ")
    return text.replace(",", " ").replace(":", " ").split()


def _object_of(items: list[Any]) -> dict[str, Any]:
    if len(items) % 2 or not all(isinstance(key, str) for key in items[::2]):
        raise ValueError("an object needs keys and values")
    return {items[at]: items[at + 1] for at in range(0, len(items), 2)}


def _plain_value(token: str) -> int | None:
    if token[0] == "-" and is_digits(token[1:]):
        return -whole_number(token[1:])
    return whole_number(token) if is_digits(token) else WORDS.get(token)


def _unescaped(text: str) -> str:
    first, *rest = text.split("\\")
    for piece in rest:
        is_code = piece[:1] == "u" and len(piece) > 4 and is_base(piece[1:5].lower(), 16)
        first += (
            chr(int(piece[1:5], 16)) + piece[5:] if is_code else ESCAPES.get(piece[:1], piece[:1]) + piece[1:]
        )
    return first.replace(BACKSLASH, "\\").replace(QUOTE, '"')
