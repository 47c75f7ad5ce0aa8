"""The owner's collections as the site offers them, beside the shipped catalogue."""

import contextlib
import re
import threading
from collections.abc import Callable
from datetime import date

from kabe_rules import read
from kabe_server.catalogue import Entry, PathFacts
from kabe_server.errors import Unavailable
from kabe_server.store.collections import Collected, CollectionStore

NAME = re.compile(r"[a-z]([a-z0-9-]{0,22}[a-z0-9])?", re.ASCII)
"""A name begins with a letter, so that no code made from it is a shipped number or a date."""
CODE = re.compile(rf"{NAME.pattern}-[1-9]\d{{0,6}}", re.ASCII)


def entry_of(row: Collected) -> Entry:
    grade = row.grade
    path = PathFacts(grade["hardest"], tuple(sorted(grade["techniques"])))
    puzzle = read(row.puzzle)
    return Entry(
        row.kind, row.code, grade["level"], puzzle, score=grade["score"], path=path, credit=row.credit
    )


class Collections:
    """Holds the collections in memory. A command may change them at any time, so each use asks if it has."""

    def __init__(self, store: CollectionStore, today: Callable[[], date]) -> None:
        self._store = store
        self._today = today
        self._lock = threading.Lock()
        self._version = 0
        self._known: dict[str, tuple[Collected, Entry]] = {}

    def listed(self) -> list[Entry]:
        """List the puzzles, but for those that are withdrawn or that wait for their day as a daily."""
        with contextlib.suppress(Unavailable):
            self._refresh()
        today = self._today()
        return [entry for row, entry in self._known.values() if row.is_listed(today)]

    def find(self, kind: str, code: str) -> Entry | None:
        """Find a puzzle even if it is withdrawn, since links and saved games name it. Raises Unavailable."""
        if not CODE.fullmatch(code):
            return None
        try:
            self._refresh()
        except Unavailable:
            if code not in self._known:
                raise
        row, entry = self._known.get(code, (None, None))
        return entry if row and row.kind == kind and not row.is_held_back(self._today()) else None

    def _refresh(self) -> None:
        version = self._store.version()
        with self._lock:
            if version != self._version:
                old = self._known
                self._known = {
                    row.code: (row, old[row.code][1] if row.code in old else entry_of(row))
                    for row in self._store.load()
                }
                self._version = version
