"""Deleting old rows of the tables that clients add to, so that no number of clients can fill the disk."""

from sqlalchemy import Connection, delete, func, select, update

from kabe_server.store.database import Database
from kabe_server.store.jobs import CANCELLED, DONE, FAILED
from kabe_server.store.models import Job, Rating, Solve

BATCH = 500
"""A transaction deletes this many solves at most, so that players' own never wait for long."""
KEPT_JOBS = {DONE: 20_000, FAILED: 2000, CANCELLED: 2000}
"""Each state has its own limit, so that ordering and cancelling pushes out nobody's finished puzzle."""


def prune_jobs(database: Database) -> None:
    for state, kept in KEPT_JOBS.items():
        surplus = select(Job.id).filter_by(state=state).order_by(Job.created_at.desc()).offset(kept)
        with database.transaction() as connection:
            connection.execute(delete(Job).where(Job.id.in_(surplus)))


def prune_solves(database: Database, kept: int) -> None:
    """Keep the latest solves, and delete older ones with their ratings. They all stay in the tallies.

    A row without an address is permanent. Such are those from before addresses were noted, and those with
    a comment, until there are a tenth as many permanent comments as `kept`.
    """
    while _prune_batch(database, kept):
        pass


def _prune_batch(database: Database, kept: int) -> bool:
    """Prune some solves, and say whether there were any to prune."""
    latest_first = (
        select(Solve.kind, Solve.code, Solve.player)
        .where(Solve.address.is_not(None))
        .order_by(Solve.day.desc(), Solve.player.desc())
    )
    with database.transaction(lock="pruning") as connection:
        keys = [row._asdict() for row in connection.execute(latest_first.offset(kept).limit(BATCH))]
        room = kept // 10 - _permanent_comments(connection) if keys else 0
        for key in keys:
            is_spared = room > 0 and bool(connection.scalar(select(Rating.comment).filter_by(**key)))
            room -= is_spared
            for model in (Rating, Solve):
                change = update(model).values(address=None) if is_spared else delete(model)
                connection.execute(change.filter_by(**key))
    return bool(keys)


def _permanent_comments(connection: Connection) -> int:
    comments = select(func.count()).select_from(Rating).where(Rating.address.is_(None), Rating.comment != "")
    return connection.scalar(comments) or 0
