"""What the player asks the generator for. No DOM here."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_rules.model.errors import BadField
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

USUAL = {"width": 10, "height": 10, "level": "easy", "symmetric": False}
LONGEST_NUMBER = 6


def remembered(record: object) -> dict[str, Any]:
    """The last order without its kind. What is missing or damaged is as usual."""
    saved = record if isinstance(record, dict) else {}
    order = {
        name: saved[name] if type(saved.get(name)) is type(usual) else usual for name, usual in USUAL.items()
    }
    return order if order["level"] in LEVELS else {**order, "level": USUAL["level"]}


def side(name: str, text: str) -> int:
    """A width or height as typed. Raises BadField. Which sizes can be had is for others to say."""
    text = text.strip()
    if not (text.isascii() and text.isdigit() and len(text) <= LONGEST_NUMBER):
        raise BadField(f"the {name} must be a whole number" + (f", not {quoted(text)}" if text else ""))
    return int(text)


def in_plain_words(error: Exception) -> str:
    """The API names a field in quotes, as a program knows it."""
    return str(error).replace('"width"', "the width").replace('"height"', "the height")


def job_words(job: dict[str, Any]) -> str:
    """A screen reader says each change, so the progress is left to its bar."""
    if job["state"] == "queued":
        return "Waiting for its turn…"
    return "Making your puzzle. A large or hard one can take a minute or more."
