"""Add the owner's collections, and let a daily puzzle carry its credit."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "collected_puzzles",
        sa.Column("collection", sa.String(24), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("fingerprint", sa.String(32), nullable=False),
        sa.Column("puzzle", sa.JSON, nullable=False),
        sa.Column("grade", sa.JSON, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("is_withdrawn", sa.Boolean, nullable=False),
        sa.Column("daily_on", sa.Date),
        sa.Column("changes", sa.Integer, nullable=False),
        sa.UniqueConstraint("collection", "fingerprint", name="collected_once"),
    )
    op.add_column("dailies", sa.Column("credit", sa.JSON))
