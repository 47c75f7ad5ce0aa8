"""Verified solves, and how hard players found a puzzle."""

import hashlib
import hmac
import secrets
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from kabe_rules import BadField
from kabe_rules.text.message import Message
from kabe_server.store.database import Database
from kabe_server.store.models import SAME_PLAYER, Rating, SiteKey, Solve

COUNTED_PER_ADDRESS = 5
"""So many solves of a puzzle, and so many ratings, count from one address."""
STORED_PER_ADDRESS = 50
"""So many are stored, so that the owner gets the comments of a whole classroom."""
ADDRESS_DIGITS = 5
"""An address's hash is so short that some 4,000 IPv4 addresses share it, so even the key cannot undo it."""


class FeedbackStore:
    """Records solves and ratings. A player's later one replaces their earlier one.

    A `client` is a request's address. One that has had its share of a puzzle is never refused.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def add_solve(
        self, kind: str, code: str, client: str, player: str | None, seconds: float | None, hints: int
    ) -> None:
        """Record a solve. One without a `player` token counts as a new player's."""
        key = _key(kind, code, player or secrets.token_hex())
        with self._database.transaction(lock=f"{kind}/{code}") as connection:
            _store(connection, Solve, key, _hashed(connection, key, client), seconds=seconds, hints=hints)

    def add_rating(self, kind: str, code: str, client: str, player: str, level: str, comment: str) -> None:
        """Record a rating. Raises BadField unless the player has solved the puzzle."""
        key = _key(kind, code, player)
        with self._database.transaction(lock=f"{kind}/{code}") as connection:
            address = _hashed(connection, key, client)
            if connection.scalar(select(Solve.day).filter_by(**key)):
                _store(connection, Rating, key, address, level=level, comment=comment.strip())
                return
            if _rows_from(connection, Solve, key, address) >= STORED_PER_ADDRESS:
                return  # The player's solve may be one of those that were not stored.
            # If the solve is missing because the disk would not take it, then this fails in the same way.
            _store(connection, Solve, key, address, seconds=None, hints=0, is_counted=False)
            connection.execute(delete(Solve).filter_by(**key))
        raise BadField(Message("database.no-solve"))

    def ratings(self) -> list[dict[str, Any]]:
        """List every stored rating, the newest first, with its solve's `seconds` and `hints`."""
        own = (Rating.day, Rating.kind, Rating.code, Rating.level, Rating.comment)
        query = (
            select(*own, Rating.is_counted.label("counted"), Solve.seconds, Solve.hints)
            .join(Solve, SAME_PLAYER)
            .order_by(Rating.day.desc(), Rating.kind, Rating.code, Rating.player)
        )
        with self._database.transaction() as connection:
            return [row._asdict() for row in connection.execute(query)]


def _store(
    connection: Connection, model: type[Solve | Rating], key: dict[str, str], address: str, **values: object
) -> None:
    """Replace the player's row, or else add one if the address has room."""
    values["day"] = datetime.now(UTC).date()
    if connection.execute(update(model).filter_by(**key).values(**values)).rowcount:
        return
    earlier = _rows_from(connection, model, key, address)
    if earlier < STORED_PER_ADDRESS:
        values.setdefault("is_counted", earlier < COUNTED_PER_ADDRESS)
        connection.execute(insert(model).values(**key, **values, address=address))


def _rows_from(connection: Connection, model: type[Solve | Rating], key: dict[str, str], address: str) -> int:
    rows = select(func.count()).select_from(model)
    return connection.scalar(rows.filter_by(kind=key["kind"], code=key["code"], address=address)) or 0


def _key(kind: str, code: str, player: str) -> dict[str, str]:
    """Give a row's primary key. The token is hashed with the puzzle, so that rows cannot be linked."""
    digest = hashlib.sha256(f"{kind}/{code}/{player}".encode()).hexdigest()
    return {"kind": kind, "code": code, "player": digest[:32]}


def _hashed(connection: Connection, key: dict[str, str], client: str) -> str:
    """Hash an address with the site's key, and like a token with the puzzle."""
    secret = connection.scalars(select(SiteKey.key).filter_by(purpose="addresses")).one()
    digest = hmac.digest(secret.encode(), f"{key['kind']}/{key['code']}/{client}".encode(), "sha256")
    return digest.hex()[:ADDRESS_DIGITS]
