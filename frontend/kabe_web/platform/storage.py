"""What the page remembers between visits.

Each record is `{"version": N, "value": ...}` under `kabe:NAME`. What the browser refuses to keep is
held in memory for the rest of the visit. A value may have been damaged, so callers check its shape.
"""

from __future__ import annotations

from browser import window
from javascript import JSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PREFIX = "kabe:"

_unkept: dict[str, str] = {}
_from_later_release: set[str] = set()


def load(name: str, version: int = 1) -> Any:
    """The value, or None if there is none of this version."""
    try:
        record = JSON.parse(_unkept.get(name) or window.localStorage.getItem(PREFIX + name) or "{}")
        if record["version"] > version:
            _from_later_release.add(name)
        return record["value"] if record["version"] == version else None
    except Exception:  # blocked storage, or anything at all in it
        return None


def save(name: str, value: object, version: int = 1) -> bool:
    """False if the value will last only until the page closes."""
    text = JSON.stringify({"version": version, "value": value})
    _unkept[name] = text
    if name in _from_later_release:
        return False
    try:
        window.localStorage.setItem(PREFIX + name, text)
    except Exception:  # full or blocked
        return False
    del _unkept[name]
    return True


def remove(name: str) -> None:
    _unkept.pop(name, None)
    try:
        window.localStorage.removeItem(PREFIX + name)
    except Exception:  # blocked, so there is nothing to remove
        return


def names(start: str) -> list[str]:
    """The names of the records that begin with `start`."""
    try:
        keys = list(window.Object.keys(window.localStorage))
    except Exception:  # blocked
        keys = []
    stored = [key[len(PREFIX) :] for key in keys if key.startswith(PREFIX)]
    return sorted({name for name in [*stored, *_unkept] if name.startswith(start)})


def watch(listener: Callable[[str], None]) -> None:
    """Call the listener with the name of each record that another tab changes."""

    def changed(event: Any) -> None:
        if isinstance(event.key, str) and event.key.startswith(PREFIX):
            listener(event.key[len(PREFIX) :])

    window.bind("storage", changed)


def player_token() -> str:
    """The random token by which the server knows this browser's solves and ratings."""
    token = load("player")
    if not (isinstance(token, str) and len(token) == 32 and token.isascii() and token.isalnum()):
        random = window.crypto.getRandomValues(window.Uint8Array.new(16))
        token = "".join([f"{random[index]:02x}" for index in range(16)])
        save("player", token)
    return str(token)
