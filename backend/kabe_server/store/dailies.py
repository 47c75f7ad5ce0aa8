"""The table of daily puzzles."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import select

from kabe_server.store.database import Database
from kabe_server.store.models import Daily


class StoredDaily(NamedTuple):
    """One day's puzzle, as the database holds it."""

    day: date
    level: str
    score: float | None
    puzzle: dict[str, Any]
    fingerprint: str
    credit: dict[str, str] | None = None


class DailyStore:
    """Loads and adds the daily puzzles of one kind."""

    def __init__(self, database: Database, kind: str) -> None:
        self._database = database
        self.kind = kind

    @property
    def is_blank(self) -> bool:
        return self._database.is_blank

    def load(self) -> dict[date, StoredDaily]:
        query = select(*[getattr(Daily, name) for name in StoredDaily._fields]).filter_by(kind=self.kind)
        with self._database.transaction() as connection:
            return {row.day: StoredDaily(*row) for row in connection.execute(query)}

    def add(self, dailies: Iterable[StoredDaily]) -> None:
        """Store these days. A day that has a puzzle keeps it, so of replicas that race, the first wins."""
        rows = [{"kind": self.kind, **daily._asdict()} for daily in dailies]
        rows.sort(key=lambda row: row["day"])  # one order for all, or two replicas could deadlock
        with self._database.transaction() as connection:
            connection.execute(self._database.insert(Daily).on_conflict_do_nothing(), rows)
