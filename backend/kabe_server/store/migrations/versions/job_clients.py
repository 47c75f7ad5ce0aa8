"""Note which jobs are one client's, so that the runners can be shared between clients."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("client", sa.String(4)))
