"""Verified solves, and how hard players found a puzzle."""

import hashlib
import secrets
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, func, select

from kabe_rules import LEVELS, BadField
from kabe_rules.text.message import Message
from kabe_server.store.database import Database
from kabe_server.store.models import Rating, Solve


class FeedbackStore:
    """Records solves and ratings. A player's later one replaces their earlier one."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add_solve(self, kind: str, code: str, player: str | None, seconds: float | None, hints: int) -> None:
        """Record a solve. One without a `player` token counts as a new player's."""
        key = _key(kind, code, player or secrets.token_hex())
        with self._database.transaction() as connection:
            self._replace(connection, Solve, key, seconds=seconds, hints=hints)

    def add_rating(self, kind: str, code: str, player: str, level: str, comment: str) -> None:
        """Record a rating. Raises BadField unless the player has solved the puzzle."""
        key = _key(kind, code, player)
        with self._database.transaction() as connection:
            if connection.scalar(select(Solve.day).filter_by(**key)) is None:
                raise BadField(Message("database.no-solve"))
            self._replace(connection, Rating, key, level=level, comment=comment.strip())

    def summary(self, kind: str, code: str) -> dict[str, Any]:
        """Give the reply of `/ratings`. It never holds a comment, as those are for the owner alone."""
        votes = select(Rating.level, func.count()).filter_by(kind=kind, code=code).group_by(Rating.level)
        totals = select(func.count(), func.count().filter(Solve.hints > 0), func.count(Solve.seconds))
        solves = (Solve.kind == kind, Solve.code == code)
        times = select(Solve.seconds).where(*solves, Solve.seconds.is_not(None)).order_by(Solve.seconds)
        with self._database.transaction() as connection:
            counts = {level: number for level, number in connection.execute(votes)}  # noqa: C416
            solved, hinted, timed = connection.execute(totals.where(*solves)).one()
            middle = connection.scalars(times.offset(max(timed - 1, 0) // 2).limit(2 - timed % 2)).all()
        return {
            "counts": {level: counts.get(level, 0) for level in LEVELS},
            "solves": solved,
            "hinted_solves": hinted,
            "median_seconds": sum(seconds or 0 for seconds in middle) / len(middle) if middle else None,
        }

    def counts_by_puzzle(self, kind: str) -> dict[str, dict[str, int]]:
        """Give the `counts` of each of a kind's puzzles that has a rating, by its code."""
        votes = select(Rating.code, Rating.level, func.count()).filter_by(kind=kind)
        counts: dict[str, dict[str, int]] = {}
        with self._database.transaction() as connection:
            for code, level, number in connection.execute(votes.group_by(Rating.code, Rating.level)):
                counts.setdefault(code, dict.fromkeys(LEVELS, 0))[level] = number
        return counts

    def ratings(self) -> list[dict[str, Any]]:
        """List every rating, the newest first, with its solve's `seconds` and `hints`."""
        same_solve = (
            (Solve.kind == Rating.kind) & (Solve.code == Rating.code) & (Solve.player == Rating.player)
        )
        query = (
            select(
                Rating.day, Rating.kind, Rating.code, Rating.level, Rating.comment, Solve.seconds, Solve.hints
            )
            .join(Solve, same_solve)
            .order_by(Rating.day.desc(), Rating.kind, Rating.code, Rating.player)
        )
        with self._database.transaction() as connection:
            return [row._asdict() for row in connection.execute(query)]

    def _replace(
        self, connection: Connection, model: type[Solve | Rating], key: dict[str, str], **values: object
    ) -> None:
        values["day"] = datetime.now(UTC).date()
        insert = self._database.insert(model).values(**key, **values)
        connection.execute(insert.on_conflict_do_update(index_elements=list(key), set_=values))


def _key(kind: str, code: str, player: str) -> dict[str, str]:
    """Give a row's primary key. The token is hashed with the puzzle, so that rows cannot be linked."""
    digest = hashlib.sha256(f"{kind}/{code}/{player}".encode()).hexdigest()
    return {"kind": kind, "code": code, "player": digest[:32]}
