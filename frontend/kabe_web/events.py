"""The events by which features hear what has happened, without importing each other."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


STARTED = "started"
"""The first board is on the screen."""
ONLINE = "online"
"""The network has come back."""
TAB_SHOWN = "tab-shown"
PUZZLE_LOADED = "puzzle-loaded"
MOVED = "moved"
"""The player's board has changed, by a move, an undo or another browser tab."""
SOLVED = "solved"
"""The player's own move has solved the puzzle."""
ANSWERED = "answered"
"""The open puzzle's solve or rating has been sent, and the server has answered or could not be reached."""


class Events:
    """The listeners to each event. `run_later` must run a function in a task of its own."""

    def __init__(self, run_later: Callable[[Callable[[], object]], object]) -> None:
        self._run_later = run_later
        self._listeners: dict[str, list[Callable[[], object]]] = {}

    def on(self, event: str, listener: Callable[[], object]) -> None:
        self._listeners.setdefault(event, []).append(listener)

    def emit(self, event: str) -> None:
        """Run each listener later and by itself, so that none can delay or break a move."""
        for listener in self._listeners.get(event, ()):
            self._run_later(listener)
