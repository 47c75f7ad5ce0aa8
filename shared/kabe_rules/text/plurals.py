"""Which form of a word goes with a number, by the Unicode CLDR's rules for each language."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_RULES: dict[str, Callable[[float], str]] = {
    # "1.0 seconds" is plural, so the rule goes by how the number is written.
    "en": lambda number: "one" if str(abs(number)) == "1" else "other",
    "ja": lambda number: "other",
}


def plural_category(number: float, language: str) -> str:
    """The branch of a `plural` placeholder to take: "one", "other" and so on."""
    return _RULES[language](number)
