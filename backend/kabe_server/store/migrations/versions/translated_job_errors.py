"""Keep a failed job's error in every language. Jobs that failed earlier have only their English."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("error_by_language", sa.JSON))
