"""Keep running totals of solves and ratings, and note a hash of the address that each came from.

Triggers keep the totals, so that they stay right while an older version of Kabe writes to the database too.
Nothing triggers on a deletion: a solve that is pruned stays counted.
"""

import secrets
from typing import NamedTuple

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


class Measure(NamedTuple):
    """What a row adds to the tallies. Each field is SQL, in which `@` stands for the row."""

    name: str
    condition: str = "TRUE"
    step: str = "0"
    seconds: str = "0"


# Times are tallied by the second up to ten minutes, by ten seconds up to two hours, and by ten minutes up to
# a day. SQLite may have no floor(), so a step is named by its nearest whole number.
TIME_STEP = """CAST(CASE
    WHEN @.seconds < 600 THEN round(@.seconds)
    WHEN @.seconds < 7200 THEN round(@.seconds / 10) * 10
    WHEN @.seconds < 86400 THEN round(@.seconds / 600) * 600
    ELSE 86400 END AS INTEGER)"""
MEASURES = {
    "solves": [
        Measure("'solves'"),
        Measure("'hinted'", "@.hints > 0"),
        Measure("'seconds'", "@.seconds >= 1", TIME_STEP, "@.seconds"),
    ],
    "ratings": [Measure("@.level")],
}
MEASURED_COLUMNS = {"solves": "seconds, hints", "ratings": "level"}
INSERT = "INSERT INTO tallies (kind, measure, code, step, number, seconds)"


def upgrade() -> None:
    keys = op.create_table(
        "site_keys",
        sa.Column("purpose", sa.String(16), primary_key=True),
        sa.Column("key", sa.String(64), nullable=False),
    )
    op.bulk_insert(keys, [{"purpose": "addresses", "key": secrets.token_hex(32)}])
    op.create_table(
        "tallies",
        *[sa.Column(name, sa.String(32), primary_key=True) for name in ("kind", "measure", "code")],
        sa.Column("step", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    for table in MEASURES:
        op.add_column(table, sa.Column("address", sa.String(8)))
        op.add_column(table, sa.Column("is_counted", sa.Boolean, nullable=False, server_default=sa.true()))
        _index_rows_with_an_address(f"{table}_by_address", table, "kind", "code", "address")
        _tally_existing_rows(table)
        _tally_future_rows(table)
    _index_rows_with_an_address("solves_by_day", "solves", "day", "player")


def _index_rows_with_an_address(name: str, table: str, *columns: str) -> None:
    condition = sa.text("address IS NOT NULL")
    op.create_index(name, table, columns, sqlite_where=condition, postgresql_where=condition)


def _tally_existing_rows(table: str) -> None:
    for name, condition, step, seconds in MEASURES[table]:
        totals = f"SELECT kind, {name}, code, {step}, count(*), sum({seconds}) FROM {table} WHERE {condition}"
        op.execute(f"{INSERT} {totals} GROUP BY 1, 3, 2, 4".replace("@", table))


def _tally_future_rows(table: str) -> None:
    added = _adding(table, "NEW", 1)
    _after("INSERT", table, f"{table}_added", added)
    replaced = _adding(table, "OLD", -1) + added + _dropping_empty_tallies(table)
    _after(f"UPDATE OF {MEASURED_COLUMNS[table]}", table, f"{table}_replaced", replaced)


def _adding(table: str, row: str, sign: int) -> str:
    """Write the statements that add a row to the tallies, or with a sign of -1 take it out."""
    return "".join(
        f"""{INSERT} SELECT @.kind, {name}, @.code, {step}, {sign}, {sign} * {seconds}
        WHERE @.is_counted AND {condition} ON CONFLICT (kind, measure, code, step) DO UPDATE
        SET number = tallies.number + excluded.number, seconds = tallies.seconds + excluded.seconds;
        """.replace("@", row)
        for name, condition, step, seconds in MEASURES[table]
    )


def _dropping_empty_tallies(table: str) -> str:
    return "".join(
        f"""DELETE FROM tallies
        WHERE kind = @.kind AND measure = {name} AND code = @.code AND step = {step} AND number = 0;
        """.replace("@", "OLD")
        for name, _, step, _ in MEASURES[table]
    )


def _after(event: str, table: str, name: str, statements: str) -> None:
    trigger = f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW"
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN {statements} END")
    else:
        body = f"$$ BEGIN {statements} RETURN NULL; END $$"
        op.execute(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS {body}")
        op.execute(f"{trigger} EXECUTE FUNCTION {name}()")
