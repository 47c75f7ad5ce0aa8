"""A theme's shape, for OpenAPI. The engine checks it, since it can name the place of a fault."""

from typing import Any

from kabe_rules.model.symmetry import SYMMETRIES_BY_NAME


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
