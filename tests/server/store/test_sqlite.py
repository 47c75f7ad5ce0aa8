"""What goes wrong with a SQLite file, and the work that reading it takes."""

import itertools

import pytest

from kabe_server.errors import Unavailable
from kabe_server.settings import Settings
from kabe_server.store.database import FILE_NAME
from tests.server.store.test_feedback import HOME, rate

PAGE_BYTES = 4096


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path)


def run(database, statement):
    with database.transaction() as connection:
        result = connection.exec_driver_sql(statement)
        return result.scalar() if result.returns_rows else None


def add_solves(database, first, last):
    run(
        database,
        f"""INSERT INTO solves (kind, code, player, day, seconds, hints, address)
        WITH RECURSIVE numbers(n) AS (SELECT {first} UNION SELECT n + 1 FROM numbers WHERE n < {last})
        SELECT 'nurikabe', '1', n, '2026-01-02', 1 + n % 50, n % 2, n FROM numbers""",
    )


def test_recording_and_reading_take_no_more_work_after_many_solves(database, feedback, tallies):
    def instructions(player):
        counter = itertools.count()
        with database.transaction() as connection:
            connection.connection.set_progress_handler(lambda: next(counter) < 0, 1)
        rate(feedback, "1", player, "easy", client=player)
        tallies.summary("nurikabe", "1")
        tallies.counts_by_puzzle("nurikabe")
        return next(counter)

    add_solves(database, 1, 100)
    few = instructions("ann")
    add_solves(database, 101, 3000)
    assert 100 < instructions("bob") < few * 1.2


@pytest.mark.parametrize("fault", ["query_only = ON", "max_page_count = 1"], ids=["read-only", "full"])
def test_a_rating_whose_solve_the_disk_refused_is_not_the_players_fault(database, feedback, tallies, fault):
    run(database, f"PRAGMA {fault}")
    for number in itertools.count():
        solve = ("nurikabe", "1", f"client {number}", f"player {number}")
        try:
            feedback.add_solve(*solve, None, 0)
        except Unavailable:
            break
    with pytest.raises(Unavailable):
        feedback.add_rating(*solve, "easy", "")
    assert tallies.summary("nurikabe", "1")["solves"] == number


def spoil(file, page):
    with file.open("r+b") as stream:
        stream.seek((page - 1) * PAGE_BYTES)
        stream.write(b"\xff" * PAGE_BYTES)


@pytest.mark.parametrize("place", ["header", "table", "index"])
def test_damage_shows_until_the_file_is_restored(database, feedback, tmp_path, place):
    rate(feedback, "1", "ann", "easy")
    name = {"header": None, "table": "solves", "index": "solves_by_time"}[place]
    page = run(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'") or 1
    file = tmp_path / FILE_NAME
    backup = file.read_bytes()
    assert database.is_up()
    spoil(file, page)
    if place == "index":
        assert database.is_up()
        with pytest.raises(Unavailable):
            feedback.add_solve("nurikabe", "1", HOME, "bob", 5, 0)
    assert not database.is_up()
    file.write_bytes(backup)
    database.check_for_damage()
    assert database.is_up()


def test_damage_that_no_request_has_met_is_found(database, tmp_path):
    add_solves(database, 1, 500)
    spoil(tmp_path / FILE_NAME, run(database, "PRAGMA page_count"))
    assert database.is_up()
    database.check_for_damage()
    assert not database.is_up()


def test_a_large_sort_needs_no_temporary_file(database):
    assert run(database, "PRAGMA temp_store") == 2  # MEMORY
