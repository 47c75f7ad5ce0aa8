"""A descriptor or a puzz.link link just as Kabe writes it, which needs no cleaning and no other reader."""

from __future__ import annotations

from kabe_rules.formats.descriptor import is_descriptor, read_descriptor
from kabe_rules.model.grid import MAX_CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.parsed import Parsed
    from kabe_rules.model.puzzle import Puzzle

PUZZLINK = "https://puzz.link/p?"
LONGEST = 8 * MAX_CELLS


def is_short_form(text: str) -> bool:
    if len(text) > LONGEST or not text.isascii():
        return False
    if text.startswith(PUZZLINK):
        return "pzprv3" not in text and _has_only(text[len(PUZZLINK) :], "/.-+=@*$")
    return is_descriptor(text) and _has_only(text, ":.-*_")


def read_short_form(text: str, expected: type[Puzzle] | None) -> Parsed:
    if not text.startswith(PUZZLINK):
        return read_descriptor(text, expected)
    from kabe_rules.formats.link import read_link

    return read_link(text)


def _has_only(text: str, signs: str) -> bool:
    """Tell whether the text has nothing but letters, digits and these signs."""
    for sign in signs:
        text = text.replace(sign, "")
    return text.isalnum()
