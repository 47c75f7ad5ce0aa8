"""The connection to SQLite or PostgreSQL. A database that fails takes nothing else down with it."""

import contextlib
import logging
import threading
import time
import zlib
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

from kabe_rules.text.message import Message
from kabe_server.errors import Unavailable
from kabe_server.settings import Settings
from kabe_server.store.models import Model

FILE_NAME = "kabe.sqlite3"
DOWN = Message("database.down")
MIGRATION_LOCK = 0x6B616265  # "kabe"
DAMAGE_CODES = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")
"""These begin the codes by which SQLite and PostgreSQL report a corrupt file."""
CHECK_SECONDS = 3600
WAIT_SECONDS = 3
SQLITE_OPTIONS = {
    "connect_args": {"timeout": WAIT_SECONDS},
    # SQLite has one writer at a time, and threads that queue for a connection are served sooner than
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
"""A failure that took this long counts as a slow one."""
QUIET_SECONDS = 300
"""A database that stays down is logged only this often."""

log = logging.getLogger(__name__)
_alembic_lock = threading.Lock()  # Alembic keeps the migration under way in a global


class Database:
    """Gives transactions, and migrates the tables before the first one.

    SQLite keeps its rollback journal, since a write-ahead log cannot be read on a read-only disk.
    """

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
        if self._file:
            sqlalchemy.event.listen(self._engine, "connect", _keep_temporary_data_in_memory)
        self.failures = 0
        self._is_damaged = False
        self._next_check = 0.0
        self._migrated = False
        self._migrating = threading.Lock()
        self._stalled = False
        self._probing = threading.Lock()
        self._quiet_until = 0.0

    @property
    def is_blank(self) -> bool:
        """Say whether it is certain, without connecting, that nothing was ever stored."""
        try:
            return self._file is not None and self._file.stat().st_size == 0
        except OSError as error:
            return isinstance(error, FileNotFoundError | NotADirectoryError)

    @contextlib.contextmanager
    def transaction(self, lock: str | None = None) -> Iterator[Connection]:
        """Give a connection whose changes are on disk when the block ends. Raises Unavailable.

        Transactions that name the same `lock` take turns, across all processes.
        """
        with self._guarded():
            if not self._migrated:
                self._migrate()
            with self._engine.begin() as connection:
                if lock:
                    self._lock(connection, zlib.crc32(lock.encode()))
                yield connection

    def insert(self, model: type[Model]) -> Any:
        """Begin an INSERT in this database's dialect, which has the `on_conflict_do_*` methods."""
        return (sqlite if self._file else postgresql).insert(model)

    def is_up(self) -> bool:
        """Say whether every table answers and no damage is known. This also migrates, if that is to do."""
        try:
            with self.transaction() as connection:
                self._forget_cached_pages(connection)
                for table in Model.metadata.tables.values():
                    connection.execute(table.select().limit(1)).all()
        except Unavailable:
            return False
        return not self._is_damaged

    def check_for_damage(self) -> None:
        """Read the whole SQLite file, if it was damaged or has not been read for an hour.

        PostgreSQL has no such check, so it counts as mended until it next reports damage.
        """
        if not self._file:
            self._is_damaged = False
        elif self._is_damaged or time.monotonic() >= self._next_check:
            with self.transaction() as connection:
                self._forget_cached_pages(connection)
                finding = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
            if finding != "ok" and not self._is_damaged:
                log.error("the database is damaged: %s", finding)
            self._is_damaged = finding != "ok"
            self._next_check = time.monotonic() + CHECK_SECONDS

    def close(self) -> None:
        self._engine.dispose()

    def _lock(self, connection: Connection, number: int) -> None:
        """Hold a lock until the transaction ends. SQLite has only one."""
        statement = "BEGIN IMMEDIATE" if self._file else f"SELECT pg_advisory_xact_lock({number})"
        connection.exec_driver_sql(statement)

    def _forget_cached_pages(self, connection: Connection) -> None:
        if self._file:
            connection.exec_driver_sql("PRAGMA shrink_memory")

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        """Turn the driver's errors into Unavailable, and count and log them.

        While the database fails slowly, only one caller at a time may try it. It would otherwise hold every
        thread, and stop the routes that do not need it.
        """
        is_probe = self._stalled
        if is_probe and not self._probing.acquire(blocking=False):
            raise Unavailable(DOWN)
        start = time.monotonic()
        try:
            yield
            self._stalled = False
        except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
            self.failures += 1
            self._is_damaged |= _reports_damage(error)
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
        """Run the migrations that the database lacks."""
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", f"{__package__}:migrations")
        newest, *older = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
        current = MigrationContext.configure(connection).get_current_revision()
        if current in (None, *older):
            # Replicas that start together take turns, and Alembic then sees that the work is done.
            self._lock(connection, MIGRATION_LOCK)
            with _alembic_lock:
                command.upgrade(config, newest)
        elif current != newest:  # as during a rolling upgrade; migrations only ever add
            log.warning("the database is at revision %s, from a later version of Kabe", current)


def _keep_temporary_data_in_memory(connection: Any, _: object) -> None:
    """SQLite would spill a large sort into a temporary file, and a container may have nowhere to put one."""
    connection.execute("PRAGMA temp_store = MEMORY")


def _reports_damage(error: Exception) -> bool:
    cause = getattr(error, "orig", None)
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    return code.startswith(DAMAGE_CODES)
