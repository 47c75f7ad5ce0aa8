"""Alembic runs this script to migrate, on the connection that `Database` has locked."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
