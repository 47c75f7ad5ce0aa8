"""What the page remembers between visits.

Each record is `{"version": N, "value": ...}` under `kabe:NAME` in `localStorage`. A value may have been
damaged, so callers check its shape.
"""

from __future__ import annotations

from browser import window
from javascript import JSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


PREFIX = "kabe:"


class Storage:
    """The records. One that the browser refuses to store is held in memory for the rest of the visit."""

    def __init__(self) -> None:
        self._in_memory: dict[str, str] = {}
        self._from_later_release: set[str] = set()
        """The names of records that must not be overwritten, because a newer page wrote them."""

    def load(self, name: str, version: int = 1) -> Any:
        """Return the record's value, or None if there is none of this version."""
        found, value = self.load_up_to(name, version)
        return value if found == version else None

    def load_up_to(self, name: str, newest: int) -> tuple[int, Any]:
        """Return the record's version and value, for a caller that migrates. With none, it is (0, None)."""
        try:
            record = JSON.parse(self.text_of(name) or "{}")
            if record["version"] <= newest:
                return record["version"], record["value"]
            self._from_later_release.add(name)
        except Exception:  # A record may hold anything at all.
            return 0, None
        return 0, None

    def text_of(self, name: str) -> str:
        """Return the record as it is stored, whatever its version, or '' if there is none."""
        try:
            return str(self._in_memory.get(name) or window.localStorage.getItem(PREFIX + name) or "")
        except Exception:  # Storage is blocked.
            return ""

    def save(self, name: str, value: object, version: int = 1) -> bool:
        """Store the value, and return False if it will last only until the page closes."""
        return self.save_text(name, JSON.stringify({"version": version, "value": value}))

    def save_text(self, name: str, text: str) -> bool:
        """Store what `text_of` gave. The result is as for `save`."""
        self._in_memory[name] = text
        if name in self._from_later_release:
            return False
        try:
            window.localStorage.setItem(PREFIX + name, text)
        except Exception:  # Storage is full or blocked.
            return False
        del self._in_memory[name]
        return True

    def remove(self, name: str) -> None:
        self._in_memory.pop(name, None)
        try:
            window.localStorage.removeItem(PREFIX + name)
        except Exception:  # Storage is blocked, so there is nothing to remove.
            return

    def names(self, start: str) -> list[str]:
        """Return the names of the records that begin with `start`, in order."""
        try:
            keys = list(window.Object.keys(window.localStorage))
        except Exception:  # Storage is blocked.
            keys = []
        stored = [key[len(PREFIX) :] for key in keys if key.startswith(PREFIX)]
        return sorted({name for name in [*stored, *self._in_memory] if name.startswith(start)})

    def watch(self, listener: Callable[[str], None]) -> None:
        """Call the listener with the name of each record that another browser tab changes."""

        def changed(event: Any) -> None:
            if isinstance(event.key, str) and event.key.startswith(PREFIX):
                listener(event.key[len(PREFIX) :])

        window.bind("storage", changed)

    def player_token(self) -> str:
        """Return the random token by which the server knows this browser's solves and ratings."""
        token = self.load("player")
        if not (isinstance(token, str) and len(token) == 32 and token.isascii() and token.isalnum()):
            random = window.crypto.getRandomValues(window.Uint8Array.new(16))
            token = "".join([f"{random[index]:02x}" for index in range(16)])
            self.save("player", token)
        return str(token)
