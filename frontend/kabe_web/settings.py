"""The player's choices, which are remembered between visits and follow from tab to tab."""

from __future__ import annotations

from kabe_web.platform import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHOICES: dict[str, tuple[Any, ...]] = {
    "assist": (0, 1, 2),
    "timer": (True, False),
    "theme": ("auto", "light", "dark"),
}
"""The first of each is the default."""


def setting(name: str) -> Any:
    choices, value = CHOICES[name], storage.load(name)
    return choices[choices.index(value) if value in choices else 0]


def choose(name: str, text: str = "") -> None:
    """Take the choice that is spelled `text`, or else the next one."""
    choices = CHOICES[name]
    spellings = [str(choice) for choice in choices]
    index = spellings.index(text) if text in spellings else choices.index(setting(name)) + 1
    storage.save(name, choices[index % len(choices)])
