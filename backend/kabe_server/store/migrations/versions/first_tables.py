"""Create the tables of solves, ratings, dailies and jobs."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _by_player() -> list[sa.Column[Any]]:
    keys = [sa.Column(name, sa.String(32), primary_key=True) for name in ("kind", "code", "player")]
    return [*keys, sa.Column("day", sa.Date, nullable=False)]


def upgrade() -> None:
    op.create_table(
        "solves",
        *_by_player(),
        sa.Column("seconds", sa.Double),
        sa.Column("hints", sa.Integer, nullable=False),
        sa.Index("solves_by_time", "kind", "code", "seconds"),
    )
    op.create_table(
        "ratings",
        *_by_player(),
        sa.Column("level", sa.String(16), nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
    )
    op.create_table(
        "dailies",
        sa.Column("kind", sa.String(32), primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("level", sa.String(16), nullable=False),
        sa.Column("score", sa.Double),
        sa.Column("puzzle", sa.JSON, nullable=False),
        sa.Column("fingerprint", sa.String(32), nullable=False),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("state", sa.String(16), nullable=False, index=True),
        sa.Column("arguments", sa.JSON, nullable=False),
        sa.Column("progress", sa.Double, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Column("error", sa.Text),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("holder", sa.String(32)),
        sa.Column("created_at", sa.Double, nullable=False, index=True),
        sa.Column("lease_until", sa.Double, nullable=False),
    )
