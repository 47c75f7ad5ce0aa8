"""The file that holds all of a player's records, and how its records join those already in a browser.

The file is `{"format": "kabe-player-data", "version": 1, "records": {NAME: RECORD}}`, where each record is
`{"version": N, "value": ...}`, just as it is stored.
"""

from __future__ import annotations

from kabe_rules.model.errors import BadField
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_web.features.progress import mastery
from kabe_web.model import saved_games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Records = dict[str, dict[str, Any]]


FORMAT = "kabe-player-data"
VERSION = 1
OF_ONE_BROWSER = ("kept", "total", "job")
"""Records of these sorts say what one browser has cached or is waiting for, so they are not imported."""
SETS = ("streak", "introduced")
"""Records of these sorts are lists whose order means nothing, so two of them are joined."""
FIRST_SOLVE = ("result", "result_hints", "result_copied", "solved_at", "verification")


def is_record(record: object) -> bool:
    return isinstance(record, dict) and isinstance(record.get("version"), int) and "value" in record


def file_of(records: Records) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, "records": records}


def records_in(file: object) -> Records:
    """Return the records in a decoded file. Raises BadField unless the whole file can be used."""
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        raise BadField(Message("page.record.not-player-data"))
    version, records = file.get("version"), file.get("records")
    if isinstance(version, int) and version > VERSION:
        raise BadField(Message("page.record.later-version"))
    if version != VERSION or not isinstance(records, dict):
        raise BadField(Message("page.record.damaged"))
    for name, record in records.items():
        if not is_record(record):
            raise BadField(Message("page.record.damaged-record", name=quoted(name)))
    return records


class Merge:
    """What to store so that a browser gains a file's records, and loses none of its own."""

    def __init__(self, own: Records, imported: Records) -> None:
        self.changes: Records = {}
        self.games_kept = 0
        """How many games have other moves in the file than here. This browser's moves are kept."""
        self._own = own
        for name, record in imported.items():
            sort = name.partition(":")[0]
            if sort in OF_ONE_BROWSER or own.get(name) == record:
                continue
            if name not in own:
                self.changes[name] = record
            elif sort == "game":
                self._join_games(name, record)
            elif sort == "draft":
                self._add_draft(name, record)
            elif sort in SETS:
                self._join_sets(name, record)
            elif sort == mastery.RECORD and own[name]["version"] == record["version"] == mastery.VERSION:
                skills = mastery.joined(own[name]["value"], record["value"])
                if skills != own[name]["value"]:
                    self.changes[name] = {**record, "value": skills}

    def _join_games(self, name: str, record: dict[str, Any]) -> None:
        own, other = _game_in(self._own[name]), _game_in(record)
        if own is None or other is None or own.get("puzzle") != other.get("puzzle"):
            self.games_kept += 1
            return
        is_continued = _continues(other, own) and (not _continues(own, other) or not _moves(own))
        joined = dict(other if is_continued else own)
        solver = own if own.get("result") is not None else other
        if solver.get("result") is not None:
            joined.update({field: solver.get(field) for field in FIRST_SOLVE})
        if not is_continued and not _continues(own, other):
            self.games_kept += 1
        if joined != own:
            self.changes[name] = {"version": saved_games.VERSION, "value": joined}

    def _add_draft(self, name: str, record: dict[str, Any]) -> None:
        """Keep both forms of a draft. Its name ends in a number, and the next free one is used."""
        start, _, number = name.rpartition("/")
        if record in self._own.values() or not (number.isascii() and number.isdigit()):
            return
        free = int(number)
        while f"{start}/{free}" in self._own or f"{start}/{free}" in self.changes:
            free += 1
        self.changes[f"{start}/{free}"] = record

    def _join_sets(self, name: str, record: dict[str, Any]) -> None:
        own, other = self._own[name]["value"], record["value"]
        if self._own[name]["version"] == record["version"] and isinstance(own, list):
            new = [item for item in other if item not in own] if isinstance(other, list) else []
            if new:
                self.changes[name] = {**record, "value": own + new}


def _game_in(record: dict[str, Any]) -> dict[str, Any] | None:
    if record["version"] > saved_games.VERSION:
        return None
    game = saved_games.upgraded(record["version"], record["value"])
    return game if isinstance(game, dict) and isinstance(game.get("game"), dict) else None


def _moves(game: dict[str, Any]) -> str:
    return str(game["game"].get("moves") or "")


def _continues(later: dict[str, Any], earlier: dict[str, Any]) -> bool:
    """Whether one game's history begins with the whole of the other's."""
    return not _moves(earlier) or f"{_moves(later)},".startswith(f"{_moves(earlier)},")
