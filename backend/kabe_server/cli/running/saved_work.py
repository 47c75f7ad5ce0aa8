"""Keeping finished results in a file, so that an interrupted run can go on where it stopped."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

HEADER = json.dumps({"format": "kabe-saved-work", "version": 1})


class SavedWork:
    """Results by the request that gave them, so a plan may change between runs. Threads may share this."""

    def __init__(self, path: Path | None) -> None:
        """Without a path, nothing is kept."""
        self._path = path
        self._lock = threading.Lock()
        self._results: dict[str, Any] = {}
        header, *rows = path.read_text("utf-8", "replace").split("\n") if path and path.exists() else [""]
        self._is_begun = header == HEADER
        for row in rows if self._is_begun else ():
            with suppress(ValueError, TypeError):  # A run that was killed may have left half a line.
                request, result = json.loads(row)
                self._results[request] = result

    def __len__(self) -> int:
        return len(self._results)

    def result(self, request: object, work: Callable[[], Any]) -> Any:
        """Return the saved result of a request, or else do the work and save that. Both must suit JSON."""
        key = json.dumps(request, sort_keys=True)
        if key not in self._results:
            self._results[key] = result = work()
            if self._path:
                with self._lock, self._path.open("a" if self._is_begun else "w", encoding="utf-8") as file:
                    file.write(("" if self._is_begun else HEADER) + "\n" + json.dumps([key, result]))
                    self._is_begun = True
        return self._results[key]

    def discard(self) -> None:
        if self._path:
            self._path.unlink(missing_ok=True)
