import csv
import io
import json
from contextlib import closing

from click.testing import CliRunner

from kabe_rules import LEVELS
from kabe_server import catalogue
from kabe_server.cli import main
from kabe_server.settings import Settings
from kabe_server.store.database import Database
from kabe_server.store.feedback import FeedbackStore
from tests.server.causes import said
from tests.server.store.test_feedback import rate


def test_the_owner_sees_disagreements_and_comments_as_plain_text(feedback, environment):
    def off_by(levels, code):
        computed = LEVELS.index(catalogue.find("nurikabe", code).level)
        return LEVELS[computed + levels if computed + levels < len(LEVELS) else computed - levels]

    rate(feedback, "0", "ann", off_by(0, "0"), "=1+1;=2\n\x1b[2J\u202e[bold]")
    rate(feedback, "1", "ann", off_by(1, "1"))
    rate(feedback, "2", "ann", off_by(2, "2"))

    def run(*options):
        result = CliRunner().invoke(main, ["feedback", *options], env=environment, color=True)
        assert result.exit_code == 0
        return result.stdout

    shown = "=1+1;=2 <U+001B>[2J<U+202E>[bold]"
    disagreements, comments = run().split(said("cli.feedback.comments"))
    assert [line.split(":")[0].strip() for line in disagreements.splitlines()[1:-1]] == [
        "nurikabe 2",
        "nurikabe 1",
    ]
    assert shown in comments
    cells = [row["comment"] for row in csv.DictReader(io.StringIO(run("--csv")))]
    assert cells == ["'" + shown.replace(";", ";'"), "", ""]
    assert json.loads(run("--json").splitlines()[0])["comment"].startswith("=1+1;=2\n")


def test_votes_past_an_address_s_share_are_exported_but_do_not_weigh(feedback, environment):
    level = next(level for level in LEVELS if level != catalogue.find("nurikabe", "1").level)
    for player in "abcdefg":
        rate(feedback, "1", player, level, "ok;=1+1")
    assert "5 rated" in CliRunner().invoke(main, ["feedback"], env=environment).stdout
    lines = CliRunner().invoke(main, ["feedback", "--csv"], env=environment).stdout.splitlines()[1:]
    assert sorted(line.split(";")[1] for line in lines) == ["'=1+1,False"] * 2 + ["'=1+1,True"] * 5


def test_looking_for_feedback_creates_no_database(tmp_path):
    environment = {"KABE_DATA_DIR": str(tmp_path / "data"), "KABE_DATABASE_URL": None}
    assert said("cli.feedback.no-database") in CliRunner().invoke(main, ["feedback"], env=environment).output
    assert list(tmp_path.iterdir()) == []


def test_feedback_is_shown_in_any_terminal_and_exported_as_utf_8(tmp_path):
    with closing(Database(Settings(data_dir=tmp_path))) as database:
        rate(FeedbackStore(database), "1", "ann", "easy", "日本")
    runner = CliRunner(charset="latin-1", env={"KABE_DATA_DIR": str(tmp_path)})
    assert "\\u65e5" in runner.invoke(main, ["feedback"]).stdout
    assert "日本".encode() in runner.invoke(main, ["feedback", "--csv"]).stdout_bytes
