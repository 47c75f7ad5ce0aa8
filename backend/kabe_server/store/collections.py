"""The table of the puzzles that a site's owner has added."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import delete, func, select, update

from kabe_server.store.database import Database
from kabe_server.store.models import CollectedPuzzle, Daily

ALL_CHANGES = select(func.sum(CollectedPuzzle.changes))


class Collected(NamedTuple):
    """One of the owner's puzzles, as the database holds it."""

    collection: str
    kind: str
    fingerprint: str
    puzzle: dict[str, Any]
    grade: dict[str, Any]
    title: str
    author: str
    source: str
    number: int = 0
    is_withdrawn: bool = False
    daily_on: date | None = None

    @property
    def code(self) -> str:
        return f"{self.collection}-{self.number}"

    def is_held_back(self, today: date) -> bool:
        """Tell whether the puzzle waits for its day as a daily, so that nobody may see it yet."""
        return self.daily_on is not None and self.daily_on > today

    def is_listed(self, today: date) -> bool:
        """Tell whether lists and books should have the puzzle."""
        return not self.is_withdrawn and not self.is_held_back(today)

    @property
    def credit(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in ("title", "author", "source", "collection")}


class CollectionStore:
    """Loads and changes the collections. No row is ever deleted, so a code always means the same puzzle."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def version(self) -> int:
        """Give a number that grows with every change, so that a reader can tell when to load again."""
        with self._database.transaction() as connection:
            return int(connection.scalar(ALL_CHANGES) or 0)

    def load(self) -> list[Collected]:
        query = select(*[getattr(CollectedPuzzle, name) for name in Collected._fields])
        with self._database.transaction() as connection:
            rows = connection.execute(query.order_by(CollectedPuzzle.collection, CollectedPuzzle.number))
            return [Collected(*row) for row in rows]

    def add(self, new: Collected) -> Collected:
        """Store the puzzle under its collection's next number, unless the collection has it already."""
        in_collection = CollectedPuzzle.collection == new.collection
        own_number = (
            select(CollectedPuzzle.number).where(in_collection).filter_by(fingerprint=new.fingerprint)
        )
        last_number = select(func.max(CollectedPuzzle.number)).where(in_collection)
        while True:  # Another command may take the next number first.
            with self._database.transaction() as connection:
                if number := connection.scalar(own_number):
                    return new._replace(number=number)
                row = new._replace(number=(connection.scalar(last_number) or 0) + 1)
                insert = self._database.insert(CollectedPuzzle).on_conflict_do_nothing()
                connection.execute(insert, {**row._asdict(), "changes": 1})

    def set_withdrawn(self, row: Collected, is_withdrawn: bool) -> None:
        with self._database.transaction() as connection:
            connection.execute(_change(row).values(is_withdrawn=is_withdrawn))

    def set_daily(self, row: Collected, day: date) -> None:
        """Make the puzzle that of a coming day, in place of any that the day has. It leaves its old day."""
        daily = {name: getattr(row, name) for name in ("kind", "puzzle", "fingerprint", "credit")}
        daily |= {"day": day, "level": row.grade["level"], "score": row.grade["score"]}
        replaced = update(CollectedPuzzle).filter_by(kind=row.kind, daily_on=day)
        with self._database.transaction() as connection:
            connection.execute(replaced.values(daily_on=None, changes=CollectedPuzzle.changes + 1))
            connection.execute(_change(row).values(daily_on=day))
            connection.execute(delete(Daily).filter_by(kind=row.kind, day=row.daily_on or day))
            insert = self._database.insert(Daily).values(daily)
            connection.execute(insert.on_conflict_do_update(index_elements=["kind", "day"], set_=daily))


def _change(row: Collected) -> Any:
    found = update(CollectedPuzzle).filter_by(collection=row.collection, number=row.number)
    return found.values(changes=CollectedPuzzle.changes + 1)
