"""Upgrading from every earlier version, on both databases."""

import random
import statistics
from contextlib import closing, contextmanager
from datetime import date
from threading import Event

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from kabe_rules import LEVELS
from kabe_server.store.database import FILE_NAME, Database
from kabe_server.store.pruning import prune_solves
from kabe_server.store.tallies import TallyStore

DAY = date(2026, 1, 2)
SAMPLES = {str: "x", int: 1, float: 1.5, bool: True, date: DAY, dict: {"a": 1}}


@contextmanager
def older_version(settings, revision):
    """Give an engine and the tables, as the version with this revision knows them."""
    settings.data_dir.mkdir()
    url = settings.database_url or f"sqlite:///{settings.data_dir / FILE_NAME}"
    engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    tables = sa.MetaData()
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "kabe_server.store:migrations")
        command.upgrade(config, revision)
        tables.reflect(connection, only=lambda name, _: name != "alembic_version")
    yield engine, tables.tables
    engine.dispose()


def contents(engine, tables):
    with engine.begin() as connection:
        return {
            name: connection.execute(table.select().order_by(*table.primary_key)).all()
            for name, table in tables.items()
        }


def add_players(engine, tables, names):
    rng = random.Random(names)
    keys = [{"kind": "nurikabe", "code": "1", "player": name, "day": DAY} for name in names]
    times = [None, 0, *rng.sample(range(1, 600), len(keys) - 2)]
    solves = [
        key | {"seconds": time, "hints": rng.randrange(3)} for key, time in zip(keys, times, strict=True)
    ]
    with engine.begin() as connection:
        connection.execute(tables["solves"].insert(), solves)
        ratings = [key | {"level": rng.choice(LEVELS), "comment": "é"} for key in keys[::2]]
        connection.execute(tables["ratings"].insert(), ratings)


def summary_of(rows):
    solves, ratings = ([row for row in rows[name] if row.code == "1"] for name in ("solves", "ratings"))
    return {
        "counts": {level: sum(row.level == level for row in ratings) for level in LEVELS},
        "solves": len(solves),
        "hinted_solves": sum(row.hints > 0 for row in solves),
        "median_seconds": statistics.median(row.seconds for row in solves if row.seconds),
    }


@pytest.mark.parametrize("revision", ["1", "2", "3"])
def test_an_upgrade_loses_nothing_and_counts_what_the_older_version_goes_on_to_write(settings, revision):
    with older_version(settings, revision) as (engine, tables), closing(Database(settings)) as database:
        with engine.begin() as connection:
            for table in tables.values():
                row = {column.name: SAMPLES.get(column.type.python_type, {}) for column in table.columns}
                connection.execute(table.insert(), row)
        add_players(engine, tables, "abcdefghijklm")
        before = contents(engine, tables)
        assert TallyStore(database).summary("nurikabe", "1") == summary_of(before)
        prune_solves(database, 0, Event())
        assert contents(engine, tables) == before

        add_players(engine, tables, "nopqrstuvwxyz")
        with engine.begin() as connection:
            for name, change in ("solves", {"seconds": 599, "hints": 0}), ("ratings", {"level": "hard"}):
                connection.execute(tables[name].update().where(tables[name].c.player < "h"), change)
        assert TallyStore(database).summary("nurikabe", "1") == summary_of(contents(engine, tables))
