"""Adding up the time spent on a puzzle, and writing it."""

from __future__ import annotations


class Clock:
    """A stopwatch. Its caller says what time it is, so it needs no browser."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._last: float | None = None

    def tick(self, now: float, running: bool) -> None:
        """Count the time since the last tick, if the clock ran; and run from now on, or stop."""
        if self._last is not None:
            self.seconds += now - self._last
        self._last = now if running else None

    def stop(self) -> None:
        """Stop at the last tick, so that the time since then is not counted."""
        self._last = None


def time_text(seconds: float) -> str:
    """Write a length of time as '0:07', '12:34' or '1:02:03'."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
