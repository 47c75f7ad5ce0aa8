"""The connection to SQLite or PostgreSQL. A database that fails takes nothing else down with it."""

import contextlib
import logging
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, exc
from sqlalchemy.dialects import postgresql, sqlite

from kabe_server.errors import Unavailable
from kabe_server.settings import Settings
from kabe_server.store.models import Model

FILE_NAME = "kabe.sqlite3"
DOWN = "the database cannot be reached or written; the log has the cause"
MIGRATION_LOCK = 0x6B616265  # "kabe"
WAIT_SECONDS = 3
SQLITE_OPTIONS = {
    "connect_args": {"timeout": WAIT_SECONDS},
    # It has one writer at a time, and threads that queue for a connection are served sooner than
    # threads that poll for its lock.
    "pool_size": 1,
    "max_overflow": 0,
    "pool_timeout": 10,
}
POSTGRESQL_OPTIONS = {
    "connect_args": {"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": WAIT_SECONDS * 1000},
    "pool_pre_ping": True,
    "pool_timeout": WAIT_SECONDS,
}
STALL_SECONDS = 1
QUIET_SECONDS = 300
"""Between log lines about a database that stays down."""

log = logging.getLogger(__name__)
_alembic_lock = threading.Lock()  # it keeps the migration under way in a global


class Database:
    """SQLite keeps its rollback journal, since a write-ahead log cannot be read on a read-only disk."""

    def __init__(self, settings: Settings) -> None:
        url = URL.create("sqlite", database=str(settings.data_dir / FILE_NAME))
        if settings.database_url:
            url = sqlalchemy.make_url(settings.database_url)
        self._file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
        options = SQLITE_OPTIONS if self._file else POSTGRESQL_OPTIONS
        # Hidden parameters keep players' comments out of the log.
        self._engine = sqlalchemy.create_engine(url, hide_parameters=True, **options)
        self.failures = 0
        self._migrated = False
        self._migrating = threading.Lock()
        self._stalled = False
        self._probing = threading.Lock()
        self._quiet_until = 0.0

    @property
    def is_blank(self) -> bool:
        """Whether it is certain, without connecting, that nothing was ever stored."""
        try:
            return self._file is not None and self._file.stat().st_size == 0
        except OSError as error:
            return isinstance(error, FileNotFoundError | NotADirectoryError)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[Connection]:
        """On disk when the block ends. Raises Unavailable."""
        with self._guarded():
            if not self._migrated:
                self._migrate()
            with self._engine.begin() as connection:
                yield connection

    def insert(self, model: type[Model]) -> Any:
        """An INSERT that has the `on_conflict_do_*` methods."""
        return (sqlite if self._file else postgresql).insert(model)

    def is_up(self) -> bool:
        """Also migrates, if that is still to do."""
        try:
            with self.transaction() as connection:
                return MigrationContext.configure(connection).get_current_revision() is not None
        except Unavailable:
            return False

    def close(self) -> None:
        self._engine.dispose()

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        """While the database fails slowly, one caller at a time tries it, or it would hold every thread."""
        is_probe = self._stalled
        if is_probe and not self._probing.acquire(blocking=False):
            raise Unavailable(DOWN)
        start = time.monotonic()
        try:
            yield
            self._stalled = False
        except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
            self.failures += 1
            self._stalled = time.monotonic() - start >= STALL_SECONDS
            if start > self._quiet_until:
                self._quiet_until = start + QUIET_SECONDS
                log.error("the database failed: %s", getattr(error, "orig", error))
            raise Unavailable(DOWN) from error
        finally:
            if is_probe:
                self._probing.release()

    def _migrate(self) -> None:
        if not self._migrating.acquire(timeout=WAIT_SECONDS):
            raise TimeoutError("it is still being prepared")
        try:
            if self._file:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._engine.begin() as connection:
                self._upgrade(connection)
            self._migrated = True
        finally:
            self._migrating.release()

    def _upgrade(self, connection: Connection) -> None:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", f"{__package__}:migrations")
        newest, *older = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
        current = MigrationContext.configure(connection).get_current_revision()
        if current in (None, *older):
            # Replicas that start together take turns, and Alembic then sees that the work is done.
            lock = "BEGIN IMMEDIATE" if self._file else f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
            connection.exec_driver_sql(lock)
            with _alembic_lock:
                command.upgrade(config, newest)
        elif current != newest:  # as during a rolling upgrade; migrations only ever add
            log.warning("the database is at revision %s, from a later version of Kabe", current)
