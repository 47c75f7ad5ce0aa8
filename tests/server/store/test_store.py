"""Migrations, solves and ratings, on both databases."""

import csv
import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from click.testing import CliRunner
from sqlalchemy import select

from kabe_rules import LEVELS, BadField
from kabe_server import catalogue
from kabe_server.cli import main
from kabe_server.errors import Unavailable
from kabe_server.settings import Settings
from kabe_server.store import database as database_module
from kabe_server.store.database import Database
from kabe_server.store.feedback import FeedbackStore
from kabe_server.store.models import Model, Solve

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


@pytest.fixture
def feedback(database):
    return FeedbackStore(database)


@pytest.fixture
def environment(settings):
    return {"KABE_DATA_DIR": str(settings.data_dir), "KABE_DATABASE_URL": settings.database_url or ""}


def rate(feedback, code, player, level, comment=""):
    feedback.add_solve("nurikabe", code, player, 60, 0)
    feedback.add_rating("nurikabe", code, player, level, comment)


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
    assert FeedbackStore(older).summary("nurikabe", "1")["solves"] == 0
    older.close()


def test_a_database_that_stalls_gets_one_caller_at_a_time_until_it_answers(database, monkeypatch):
    monkeypatch.setattr(database_module, "STALL_SECONDS", 0)
    with pytest.raises(Unavailable), database.transaction():
        raise TimeoutError
    with database.transaction():
        assert not database.is_up()
    assert (database.is_up(), database.failures) == (True, 1)


@pytest.mark.parametrize(
    ("times", "median"), [([None], None), ([9, None, 0, 2], 2), ([40, 10, 1000, 20], 30)]
)
def test_the_median_is_of_the_solves_that_have_a_time(feedback, times, median):
    feedback.add_solve("nurikabe", "2", None, 5000, 0)
    for seconds in times:
        feedback.add_solve("nurikabe", "1", None, seconds, 0)
    summary = feedback.summary("nurikabe", "1")
    assert (summary["solves"], summary["median_seconds"]) == (len(times), median)


def test_a_repeat_replaces_the_first(feedback):
    rate(feedback, "1", "ann", "easy", "Gentle")
    rate(feedback, "1", "bob", "hard")
    feedback.add_solve("nurikabe", "1", "ann", 20, 2)
    feedback.add_rating("nurikabe", "1", "ann", "hard", "Ça se corse 🧩")
    counts = dict.fromkeys(LEVELS, 0) | {"hard": 2}
    assert feedback.summary("nurikabe", "1") == {
        "counts": counts,
        "solves": 2,
        "hinted_solves": 1,
        "median_seconds": 40,
    }
    assert sorted(row["comment"] for row in feedback.ratings()) == ["", "Ça se corse 🧩"]


def test_a_rating_needs_a_solve_of_that_puzzle(feedback):
    feedback.add_solve("nurikabe", "2", "ann", 20, 0)
    with pytest.raises(BadField, match="no verified solve"):
        feedback.add_rating("nurikabe", "1", "ann", "hard", "")


def test_one_player_racing_with_themselves_counts_once(feedback):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda level: rate(feedback, "1", "ann", level), LEVELS))
    summary = feedback.summary("nurikabe", "1")
    assert (summary["solves"], sum(summary["counts"].values())) == (1, 1)


def test_rows_cannot_be_traced_to_one_browser(feedback, database):
    for code in "12":
        feedback.add_solve("nurikabe", code, "ann", 20, 0)
    with database.transaction() as connection:
        assert len({"ann", *connection.scalars(select(Solve.player))}) == 3


def test_the_owner_sees_disagreements_and_comments_as_plain_text(feedback, environment):
    def off_by(levels, code):
        computed = LEVELS.index(catalogue.find("nurikabe", code).level)
        return LEVELS[computed + levels if computed + levels < len(LEVELS) else computed - levels]

    rate(feedback, "0", "ann", off_by(0, "0"), "=1+1\n\x1b[2J\u202e[bold]")
    rate(feedback, "1", "ann", off_by(1, "1"))
    rate(feedback, "2", "ann", off_by(2, "2"))

    def run(*options):
        result = CliRunner().invoke(main, ["feedback", *options], env=environment, color=True)
        assert result.exit_code == 0
        return result.stdout

    shown = "=1+1 <U+001B>[2J<U+202E>[bold]"
    disagreements, comments = run().split("Comments")
    assert [line.split(":")[0].strip() for line in disagreements.splitlines()[1:-1]] == [
        "nurikabe 2",
        "nurikabe 1",
    ]
    assert shown in comments
    assert [row["comment"] for row in csv.DictReader(io.StringIO(run("--csv")))] == [f"'{shown}", "", ""]
    assert json.loads(run("--json").splitlines()[0])["comment"].startswith("=1+1\n")


def test_looking_for_feedback_creates_no_database(tmp_path):
    environment = {"KABE_DATA_DIR": str(tmp_path / "data"), "KABE_DATABASE_URL": None}
    assert "KABE_DATA_DIR" in CliRunner().invoke(main, ["feedback"], env=environment).output
    assert list(tmp_path.iterdir()) == []


def test_feedback_is_shown_in_any_terminal_and_exported_as_utf_8(tmp_path):
    with closing(Database(Settings(data_dir=tmp_path))) as database:
        rate(FeedbackStore(database), "1", "ann", "easy", "日本")
    runner = CliRunner(charset="latin-1", env={"KABE_DATA_DIR": str(tmp_path)})
    assert "\\u65e5" in runner.invoke(main, ["feedback"]).stdout
    assert "日本".encode() in runner.invoke(main, ["feedback", "--csv"]).stdout_bytes
