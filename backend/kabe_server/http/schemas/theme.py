"""A theme's shape, for OpenAPI, and its size. The engine checks the rest, and names the place of a fault."""

from itertools import chain
from typing import Any

from kabe_rules import TooLarge
from kabe_rules.model.grid import MAX_CELLS
from kabe_rules.model.symmetry import SYMMETRIES_BY_NAME
from kabe_rules.text.message import Message


def _rows(cell: dict[str, Any], description: str) -> dict[str, Any]:
    return {"type": "array", "items": {"type": "array", "items": cell}, "description": description}


_NUMBER = {"type": "integer", "minimum": 1}
_BIT = {"type": "integer", "enum": [0, 1]}

THEME_SHAPE = {
    "type": "object",
    "properties": {
        "values": {"type": "array", "items": _NUMBER, "description": "The numbers that clues may take."},
        "clues": _rows({"anyOf": [_NUMBER, {"type": "null"}]}, "Numbers to keep, with null elsewhere."),
        "positions": _rows(_BIT, "Exactly where the clues stand."),
        "gray": _rows(_BIT, "Double Choco's gray cells."),
        "symmetry": {"type": "string", "enum": list(SYMMETRIES_BY_NAME)},
        "technique": {"type": "string", "description": "The id of a technique that the path must need."},
    },
}


def check_theme_size(theme: object) -> None:
    """Bound the items at all depths together. A theme for the largest order has under half as many."""
    level: list[Any] = [theme]
    count = 0
    while holders := [each for each in level if type(each) in (list, dict)]:
        count += sum(map(len, holders))
        if count > MAX_CELLS:
            raise TooLarge(Message("http.field.many-items", most=MAX_CELLS))
        level = list(
            chain.from_iterable(each.values() if isinstance(each, dict) else each for each in holders)
        )
