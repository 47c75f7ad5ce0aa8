"""The player's settings, which are remembered between visits and shared by the browser's tabs."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from kabe_web.platform.storage import Storage


CHOICES: Mapping[str, tuple[Any, ...]] = {
    "assist": (0, 1, 2),
    "timer": (True, False),
    "theme": ("auto", "light", "dark"),
}
"""The values that each setting can have. The first is the default."""


class Settings:
    """Each setting is read from storage whenever it is needed, since another tab may have changed it."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def get(self, name: str) -> Any:
        choices, value = CHOICES[name], self._storage.load(name)
        return choices[choices.index(value) if value in choices else 0]

    def choose(self, name: str, text: str = "") -> None:
        """Take the value that is spelled `text`, or else the one after the present value."""
        choices = CHOICES[name]
        spellings = [str(choice) for choice in choices]
        index = spellings.index(text) if text in spellings else choices.index(self.get(name)) + 1
        self._storage.save(name, choices[index % len(choices)])
