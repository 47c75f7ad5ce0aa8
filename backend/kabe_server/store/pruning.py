"""Deleting old rows of the tables that clients add to, so that no number of clients can fill the disk."""

import threading
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, delete, func, select, tuple_, update

from kabe_server.store.database import Database
from kabe_server.store.jobs import CANCELLED, DONE, FAILED
from kabe_server.store.models import SAME_PLAYER, Job, Rating, Solve

BATCH = 500
PAUSE_SECONDS = 0.05
"""Solves are deleted in batches with pauses between, so that players' requests never wait for long."""
PRUNABLE = Solve.address.is_not(None)
KEPT_JOBS = {DONE: 20_000, FAILED: 2000, CANCELLED: 2000}
"""Each state has its own limit, so that ordering and cancelling pushes out nobody's finished puzzle."""


def prune_jobs(database: Database) -> None:
    for state, kept in KEPT_JOBS.items():
        surplus = select(Job.id).filter_by(state=state).order_by(Job.created_at.desc()).offset(kept)
        with database.transaction() as connection:
            connection.execute(delete(Job).where(Job.id.in_(surplus)))


def prune_solves(database: Database, kept: int, stopping: threading.Event) -> None:
    """Keep the latest solves, and delete older ones with their ratings. They all stay in the tallies.

    A row without an address is permanent. Such are those from before addresses were noted, and those with
    a comment, until there are a tenth as many permanent comments as `kept`.
    """
    latest_first = select(Solve.day, Solve.player).order_by(Solve.day.desc(), Solve.player.desc())
    with database.transaction() as connection:
        last = connection.execute(latest_first.where(PRUNABLE).offset(kept).limit(1)).first()
    if last:
        surplus = PRUNABLE & (tuple_(Solve.day, Solve.player) <= tuple(last))
        while _prune_batch(database, surplus, kept // 10) and not stopping.wait(PAUSE_SECONDS):
            pass


def _prune_batch(database: Database, surplus: ColumnElement[bool], most_comments: int) -> bool:
    """Prune the oldest of the surplus solves, and say whether there may be more."""
    oldest = select(Solve.kind, Solve.code, Solve.player, Rating.comment).outerjoin(Rating, SAME_PLAYER)
    oldest = oldest.where(surplus).order_by(Solve.day, Solve.player).limit(BATCH)
    with database.transaction(lock="pruning") as connection:
        rows = connection.execute(oldest).all()
        spared = [row for row in rows if row.comment]
        if spared:
            spared = spared[: max(most_comments - _permanent_comments(connection), 0)]
        for model in (Rating, Solve):
            one: dict[str, Any] = {name: bindparam(f"its_{name}") for name in ("kind", "code", "player")}
            _for_each(connection, update(model).filter_by(**one).values(address=None), spared)
            _for_each(connection, delete(model).filter_by(**one), set(rows) - set(spared))
    return len(rows) == BATCH


def _for_each(connection: Connection, statement: Executable, rows: Iterable[Any]) -> None:
    if keys := [{"its_kind": row.kind, "its_code": row.code, "its_player": row.player} for row in rows]:
        connection.execute(statement, keys)


def _permanent_comments(connection: Connection) -> int:
    comments = select(func.count()).select_from(Rating).where(Rating.address.is_(None), Rating.comment != "")
    return connection.scalar(comments) or 0
