"""An owner's collections: the command that keeps them, and the site that serves them."""

import json
import sqlite3
import subprocess
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest

from kabe_rules import read, write
from kabe_server.daily.calendar import Calendar
from kabe_server.daily.weekly_plan import utc_today
from kabe_server.http.app import create_app
from kabe_server.owner_collections import Collections
from kabe_server.services import WebServices
from kabe_server.store.collections import CollectionStore
from kabe_server.store.dailies import DailyStore
from tests.server.backends import program
from tests.server.cli.invoke import kabe
from tests.server.export.test_book import texts

EXPERT, CHOCO = "5x5:2c4.e.a4c.e.c5a", "4x1:2c:3"
CREDIT = {"title": '<Frost> & "ice"', "author": "山田", "source": "=A blog"}
LINES = [
    json.dumps({"puzzle": EXPERT, **CREDIT}),
    "2x2:1b1",
    write(read(EXPERT).transformed(3), "puzzlink"),
    "3x2:2z",
    CHOCO,
]


@pytest.fixture
def catalogue(environment, tmp_path):
    """Runs `kabe catalogue` on a site that has the collection `winter`."""
    run = partial(kabe, "catalogue", env=environment)
    (tmp_path / "winter.txt").write_text("\r\n".join(LINES), "utf-16")
    run.first = run("add", tmp_path / "winter.txt", "--collection", "Winter", "--workers", 1)
    return run


def test_a_running_site_follows_the_owners_commands(catalogue, settings, environment, tmp_path):
    assert catalogue.first.exit_code == 1
    assert [line.split("\t")[0] for line in catalogue.first.stdout.splitlines()] == ["winter-1", "winter-2"]
    skipped = catalogue.first.stderr.splitlines()
    assert skipped[0] == "Line 2 is skipped: this puzzle has no solution"
    assert skipped[1].startswith("Line 3 is skipped: it is winter-1 already")
    assert skipped[2].startswith("Line 4 is skipped: the descriptor")
    exported = catalogue("export").stdout
    (tmp_path / "again.jsonl").write_text(exported)
    again = catalogue("add", tmp_path / "again.jsonl", "--collection", "winter", "--workers", 1)
    assert (again.exit_code, again.stdout, catalogue("export").stdout) == (0, "", exported)

    with closing(WebServices(settings)) as services:
        site = create_app(services).test_client()

        def listed():
            return [entry["code"] for entry in site.get("/puzzles?collection=winter").json["puzzles"]]

        entry = site.get("/puzzles/nurikabe/winter-1").json
        assert entry.items() >= {**CREDIT, "collection": "winter", "level": "expert"}.items()
        assert site.get("/puzzles/double-choco/winter-1").status_code == 404
        assert "<title>&lt;Frost&gt; &amp; &#34;ice&#34; · Kabe" in site.get("/p/nurikabe/winter-1").text
        solution = site.post("/solve", json={"puzzle": EXPERT}).json["solution"]
        assert site.post("/puzzles/nurikabe/winter-1/verify", json={"board": solution}).json["recorded"]
        assert listed() == ["winter-1", "winter-2"]
        catalogue("withdraw", "winter-1")
        assert listed() == ["winter-2"]
        assert "winter-1" not in site.get("/sitemap.xml").text
        assert site.get("/puzzles/nurikabe/winter-1").json == entry
        assert catalogue("list").stdout.splitlines()[0].endswith("withdrawn")
        catalogue("withdraw", "winter-1", "--undo")
        assert listed() == ["winter-1", "winter-2"]


def test_a_daily_that_is_withdrawn_gets_a_warning_in_either_order(catalogue):
    daily, withdraw = ("daily", "winter-1", utc_today() + timedelta(2)), ("withdraw", "winter-1")
    commands = [daily, withdraw, daily, (*withdraw, "--undo")]
    assert ["is withdrawn, but" in catalogue(*each).stderr for each in commands] == [False, True, True, False]


def test_a_coming_daily_is_hidden_until_its_day_and_then_has_its_credit(catalogue, database):
    today, tomorrow = [utc_today()], utc_today() + timedelta(1)
    calendar = Calendar(DailyStore(database, "nurikabe"), lambda: today[0])
    collections = Collections(CollectionStore(database), lambda: today[0])
    made = {"puzzle": read("3x2:2e").to_dict(), "level": "easy", "score": 1}
    calendar.generate_ahead(1, lambda *_: made, lambda: True)
    assert catalogue("daily", "winter-1", tomorrow + timedelta(1)).exit_code == 0
    assert catalogue("daily", "winter-1", tomorrow).exit_code == 0
    assert max(DailyStore(database, "nurikabe").load()) == tomorrow
    assert (calendar.find(str(tomorrow)), [entry.code for entry in collections.listed()]) == (
        None,
        ["winter-2"],
    )
    assert collections.find("nurikabe", "winter-1") is None
    today[0] = tomorrow
    assert collections.find("nurikabe", "winter-1").puzzle == read(EXPERT)
    daily = calendar.find(str(tomorrow))
    assert (daily.puzzle, daily.to_dict()["author"]) == (read(EXPERT), "山田")
    assert [entry.code for entry in collections.listed()] == ["winter-1", "winter-2"]
    for arguments, cause in [
        (("daily", "winter-2", utc_today()), "only a day after today"),
        (("withdraw", "winter-9"), "no collection has a puzzle"),
        (("list", "--collection", "summer"), "only winter"),
        (("add", "3x2:2e", "--collection", "2027-01"), "begins with a letter"),
    ]:
        result = catalogue(*arguments)
        assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
def test_a_collection_is_a_chapter_of_a_book(catalogue, environment, tmp_path):
    (tmp_path / "plan.toml").write_text('title = "T"\n[[chapter]]\ncollection = "winter"\nkind = "nurikabe"')
    kabe("book", tmp_path / "plan.toml", "-o", tmp_path / "book.pdf", "--workers", 1, env=environment)
    assert f"1 Expert {CREDIT['title']} by 山田" in " ".join(texts((tmp_path / "book.pdf").read_bytes()))


def test_a_collection_comes_back_from_a_backup_made_as_the_manual_says(catalogue, settings, tmp_path):
    before, copy, file = catalogue("export").stdout, tmp_path / "copy", settings.data_dir / "kabe.sqlite3"
    if url := settings.database_url:
        schema = f"--schema={url.rpartition('%3D')[2]}"
        subprocess.run([program("pg_dump"), "--format=custom", f"--file={copy}", schema, url], check=True)
    else:
        with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(copy)) as backup:
            live.backup(backup)
    catalogue("withdraw", "winter-1")
    assert catalogue("export").stdout != before
    if url:
        subprocess.run([program("pg_restore"), "--clean", "--if-exists", f"--dbname={url}", copy], check=True)
    else:
        copy.replace(file)
    assert catalogue("export").stdout == before
