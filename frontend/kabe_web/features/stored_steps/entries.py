"""What is known of each puzzle's stored steps without reading them, and which ones must make room."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.model.session import Session

MOST_PUZZLES = 200
MOST_BYTES = 10_000_000
LARGEST_ENTRY = MOST_BYTES // 4
"""One huge puzzle may not push out all the others."""


class Entry:
    """An entry's facts are written in its key, so listing the cache is enough to keep it within bounds."""

    def __init__(self, puzzle: str, language: str, is_whole: bool, size: int, used_at: int) -> None:
        self.puzzle = puzzle
        """The puzzle's kind and fingerprint."""
        self.language = language
        self.is_whole = is_whole
        """The steps are not whole if the engine ran out of time."""
        self.size = size
        self.used_at = used_at

    @property
    def key(self) -> str:
        return f"{self.puzzle}_{self.language}_{int(self.is_whole)}_{self.size}_{self.used_at}"

    @classmethod
    def of_key(cls, key: str) -> Entry | None:
        try:
            puzzle, language, is_whole, size, used_at = key.split("_")
            return cls(puzzle, language, is_whole == "1", int(size), int(used_at))
        except ValueError:
            return None


def name_of(session: Session) -> str:
    return f"{session.puzzle.kind}-{session.fingerprint}"


def displaced_by(new: Entry, stored: list[Entry]) -> list[Entry]:
    """Return the entries to drop for a new one: the same puzzle's, and then the least recently used."""
    others = [entry for entry in stored if entry.puzzle != new.puzzle]
    dropped = [entry for entry in stored if entry.puzzle == new.puzzle and entry.key != new.key]
    count, size = 1, new.size
    for entry in sorted(others, key=lambda each: -each.used_at):
        count, size = count + 1, size + entry.size
        if count > MOST_PUZZLES or size > MOST_BYTES:
            dropped.append(entry)
    return dropped
