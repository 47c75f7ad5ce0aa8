"""What the player asks the generator for: a size, a level, and whether the clues are symmetric."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_rules.model.errors import BadField
from kabe_rules.text.message import Message
from kabe_web.model.sides import side_name, typed_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


DEFAULT_SPEC = {"width": 10, "height": 10, "level": "easy", "symmetric": False}
SMALLEST_SIDE, LARGEST_SIDE = 4, 30
"""These are the generator's limits. The API would refuse other sizes too, but in a programmer's words."""


def remembered_spec(record: object) -> dict[str, Any]:
    """Return the choices in a stored record. Any that is missing or damaged gets its default."""
    saved = record if isinstance(record, dict) else {}
    spec = {
        name: saved[name] if type(saved.get(name)) is type(usual) else usual
        for name, usual in DEFAULT_SPEC.items()
    }
    return spec if spec["level"] in LEVELS else {**spec, "level": DEFAULT_SPEC["level"]}


def generate_request(spec: dict[str, Any], theme: dict[str, Any]) -> dict[str, Any]:
    """Return the request of `/generate`. Only one that has a theme, even an empty one, may have no level."""
    request = {name: spec[name] for name in ("kind", "width", "height", "level") if spec[name]}
    return {**request, "theme": theme} if theme or not spec["level"] else request


def side_to_generate(name: str, text: str) -> int:
    """Return a typed width or height, or raise BadField if the generator cannot make it."""
    number = typed_side(name, text)
    if not SMALLEST_SIDE <= number <= LARGEST_SIDE:
        raise BadField(
            Message(
                "page.new-puzzle.side-range",
                side=side_name(name),
                least=SMALLEST_SIDE,
                most=LARGEST_SIDE,
                number=number,
            )
        )
    return number
