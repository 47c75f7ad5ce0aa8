"""A draft as it is stored. Version 1 had only the puzzle; version 2 adds a title, an author and locks."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.model.errors import KabeError
from kabe_web.model.saved_games import items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle

VERSION = 2


class DraftRecord:
    """All that is kept of a draft. `title` and `author` are a user's text."""

    def __init__(self, puzzle: Puzzle, title: str = "", author: str = "", locked: Iterable[int] = ()) -> None:
        self.puzzle = puzzle
        self.title = title
        self.author = author
        self.locked = sorted(set(locked))

    def to_value(self) -> dict[str, Any]:
        puzzle = self.puzzle.to_dict()
        return {"puzzle": puzzle, "title": self.title, "author": self.author, "locked": self.locked}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DraftRecord) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self.puzzle)

    def _parts(self) -> list[object]:
        return [self.puzzle, self.title, self.author, self.locked]


def read_record(value: object, kind: str) -> DraftRecord | None:
    """Read a value of either version. Damage to the puzzle gives None, and damage elsewhere a default."""
    if not isinstance(value, dict):
        return None
    try:
        puzzle = read(value.get("puzzle"), kind)
    except KabeError:
        return None
    title, author = [value[name] if isinstance(value.get(name), str) else "" for name in ("title", "author")]
    locked = [cell for cell in items_of(value.get("locked"), int) if 0 <= cell < puzzle.grid.size]
    return DraftRecord(puzzle, title, author, locked)
