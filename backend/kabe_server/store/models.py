"""The tables. A change here needs a migration, and a test compares the two."""

import datetime
from typing import Any

from sqlalchemy import JSON, Double, Index, String, Text, UniqueConstraint, text, true
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Model(DeclarativeBase):
    """The base of every table."""


class ByPlayer:
    """The columns of a table that has one row for each puzzle and player."""

    kind: Mapped[str] = mapped_column(String(32), primary_key=True, sort_order=-3)
    code: Mapped[str] = mapped_column(String(32), primary_key=True, sort_order=-2)
    player: Mapped[str] = mapped_column(String(32), primary_key=True, sort_order=-1)
    """A hash of the token with the puzzle's name, so that no two rows can be traced to one browser."""
    day: Mapped[datetime.date]
    address: Mapped[str | None] = mapped_column(String(8))
    """A short keyed hash of the client's address with the puzzle's name. Without it, a row is permanent."""
    is_counted: Mapped[bool] = mapped_column(server_default=true())
    """This is false if the address had already had its share of the puzzle's tallies."""


def _index_of_rows_with_an_address(name: str, *columns: str) -> Index:
    condition = text("address IS NOT NULL")
    return Index(name, *columns, sqlite_where=condition, postgresql_where=condition)


class Solve(ByPlayer, Model):
    """A solve that the server has verified."""

    __tablename__ = "solves"
    __table_args__ = (
        Index("solves_by_time", "kind", "code", "seconds"),  # Only older versions of Kabe read this.
        _index_of_rows_with_an_address("solves_by_address", "kind", "code", "address"),
        _index_of_rows_with_an_address("solves_by_day", "day", "player"),
    )

    seconds: Mapped[float | None] = mapped_column(Double)
    hints: Mapped[int]


class Rating(ByPlayer, Model):
    """How hard a player found a puzzle, with any comment."""

    __tablename__ = "ratings"
    __table_args__ = (_index_of_rows_with_an_address("ratings_by_address", "kind", "code", "address"),)

    level: Mapped[str] = mapped_column(String(16))
    comment: Mapped[str] = mapped_column(Text)


SAME_PLAYER = (Solve.kind == Rating.kind) & (Solve.code == Rating.code) & (Solve.player == Rating.player)
"""This joins a rating to its solve."""


class Tally(Model):
    """A running total for one puzzle. Only the triggers on `solves` and `ratings` write it."""

    __tablename__ = "tallies"

    kind: Mapped[str] = mapped_column(String(32), primary_key=True)
    measure: Mapped[str] = mapped_column(String(32), primary_key=True)
    """This is `solves`, `hinted`, `seconds`, or the level that ratings name."""
    code: Mapped[str] = mapped_column(String(32), primary_key=True)
    step: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    """The measure `seconds` has a row for each rounded time, 1,400 at most. For the others this is 0."""
    number: Mapped[int]
    seconds: Mapped[float] = mapped_column(Double)
    """This is the sum of the step's times."""


class SiteKey(Model):
    """A random key. It lies in the database so that all replicas have the same, with nothing to set up."""

    __tablename__ = "site_keys"

    purpose: Mapped[str] = mapped_column(String(16), primary_key=True)
    key: Mapped[str] = mapped_column(String(64))


class Daily(Model):
    """One day's puzzle of one kind. A row never changes once its day has come."""

    __tablename__ = "dailies"

    kind: Mapped[str] = mapped_column(String(32), primary_key=True)
    day: Mapped[datetime.date] = mapped_column(primary_key=True)
    level: Mapped[str] = mapped_column(String(16))
    score: Mapped[float | None] = mapped_column(Double)
    puzzle: Mapped[dict[str, Any]] = mapped_column(JSON)
    fingerprint: Mapped[str] = mapped_column(String(32))
    """This is the same for all turned and mirrored forms of the puzzle."""
    credit: Mapped[dict[str, str] | None] = mapped_column(JSON)
    """A puzzle of the owner's has its title, author, source and collection here."""


class CollectedPuzzle(Model):
    """A puzzle that the site's owner has added. Its code is its collection and its number."""

    __tablename__ = "collected_puzzles"
    __table_args__ = (UniqueConstraint("collection", "fingerprint", name="collected_once"),)

    collection: Mapped[str] = mapped_column(String(24), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    kind: Mapped[str] = mapped_column(String(32))
    fingerprint: Mapped[str] = mapped_column(String(32))
    puzzle: Mapped[dict[str, Any]] = mapped_column(JSON)
    grade: Mapped[dict[str, Any]] = mapped_column(JSON)
    """This is the reply of `/grade`, as it was when the puzzle was added."""
    title: Mapped[str] = mapped_column(Text)
    author: Mapped[str] = mapped_column(Text)
    source: Mapped[str] = mapped_column(Text)
    is_withdrawn: Mapped[bool]
    daily_on: Mapped[datetime.date | None]
    changes: Mapped[int]
    """Every write adds one, so the sum over the table tells a running site that it must load it again."""


class Job(Model):
    """A request to generate one puzzle, and how far it has got."""

    __tablename__ = "jobs"

    id: Mapped[str] = mapped_column(String(32), primary_key=True)
    state: Mapped[str] = mapped_column(String(16), index=True)
    arguments: Mapped[dict[str, Any]] = mapped_column(JSON)
    progress: Mapped[float] = mapped_column(Double)
    result: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    error: Mapped[str | None] = mapped_column(Text)
    error_by_language: Mapped[dict[str, str] | None] = mapped_column(JSON)
    """Sentences are stored and not a message's id, which a later version might not know."""
    attempts: Mapped[int]
    holder: Mapped[str | None] = mapped_column(String(32))
    client: Mapped[str | None] = mapped_column(String(4))
    """Until the job ends, 16 bits of a hash of its client: enough to tell clients apart, and to name none."""
    created_at: Mapped[float] = mapped_column(Double, index=True)
    lease_until: Mapped[float] = mapped_column(Double)
    """Past this Unix time, an unfinished job's runner or message counts as lost."""
