"""Migrations and outages, on both databases."""

import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from kabe_server.errors import Unavailable
from kabe_server.store import database as database_module
from kabe_server.store.database import Database
from kabe_server.store.models import Model
from kabe_server.store.tallies import TallyStore

MIGRATE_ON_CUE = """
import sys
from kabe_server.settings import Settings
from kabe_server.store import database
database.SQLITE_OPTIONS["connect_args"]["timeout"] = 60
store = database.Database(Settings.from_environment())
print(flush=True)
sys.stdin.read()
sys.exit(not store.is_up())
"""


def test_the_migrations_make_what_the_models_describe(database):
    with database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Model.metadata) == []


def test_processes_that_start_together_migrate_safely(environment):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment}
    racers = [subprocess.Popen([sys.executable, "-c", MIGRATE_ON_CUE], **pipes) for _ in range(2)]
    for racer in racers:
        with racer.stdout:
            racer.stdout.readline()
    for racer in racers:
        racer.stdin.close()
    assert [racer.wait() for racer in racers] == [0, 0]


def test_a_database_from_a_later_version_still_works(settings, database):
    with database.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
    older = Database(settings)
    assert TallyStore(older).summary("nurikabe", "1")["solves"] == 0
    older.close()


def test_a_database_that_stalls_gets_one_caller_at_a_time_until_it_answers(database, monkeypatch):
    monkeypatch.setattr(database_module, "STALL_SECONDS", 0)
    with pytest.raises(Unavailable), database.transaction():
        raise TimeoutError
    with database.transaction():
        assert not database.is_up()
    assert (database.is_up(), database.failures) == (True, 1)
