"""A player who comes back after an upgrade finds everything, and every link that was shared still opens."""

from datetime import datetime

import pytest
from playwright.sync_api import sync_playwright

from kabe_engine import solve
from kabe_rules import FILLED, parse, read
from tests.browser.driver import SHORT_VISITS, find_chromium, launch
from tests.live_server import wait_for
from tests.release.page import Page
from tests.release.recordings import recorded
from tests.release.shapes import CHOCO, KINDS, NURIKABE, assert_fits

CONTENTS = recorded("local-storage-contents")
LINKS = recorded("links")["with_progress"]


@pytest.fixture(scope="module")
def open_page(server):
    """`open_page(storage, time)` gives a tab in a new profile. No tab may raise an error."""
    if find_chromium() is None:
        pytest.skip("these tests need Chromium on PATH, and there is none")
    pages = []

    def open_with(storage, time=None):
        records = [{"name": name, "value": value} for name, value in storage.items()]
        profile = browser.new_context(
            storage_state={"cookies": [], "origins": [{"origin": server.url, "localStorage": records}]},
            viewport={"width": 1280, "height": 800},
            color_scheme="light",
            service_workers="block",
        )
        if time:
            profile.clock.set_system_time(datetime.fromisoformat(time))
        pages.append(Page(profile.new_page(), f"{server.url}/"))
        return pages[-1]

    with sync_playwright() as playwright:
        browser = launch(playwright, SHORT_VISITS)
        yield open_with
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture(scope="module")
def returning(open_page):
    """The browser of the recording, later on its last day."""
    page = open_page(recorded("local-storage"), CONTENTS["time"])
    page.resumed = [page.address, page.go("#/nurikabe").address]  # before any test opens another puzzle
    return page


@pytest.fixture(scope="module")
def newcomer(open_page):
    return open_page({})


def marks_on(page):
    return str(page.game()[1])


def test_the_last_puzzles_and_the_settings_are_remembered(returning):
    assert returning.resumed == ["#/double-choco/7", "#/nurikabe/7"]
    page = returning.go("#/nurikabe/7")
    assert (page.is_dark(), page.assist_mode(), page.last_order()) == (True, 2, (6, 5, "beginner"))


@pytest.mark.parametrize("game", CONTENTS["games"], ids=lambda game: game["address"])
def test_a_game_keeps_its_marks_its_history_and_its_trial(returning, game):
    boards, position = game["boards"], game["position"]
    puzzle, board = returning.go(game["address"]).game()
    assert (puzzle, str(board)) == (read(game["puzzle"]), boards[position])
    if game["trial"] is not None:
        returning.discard_trial()
        assert marks_on(returning) == boards[game["trial"]]
    for _ in range(1, game["trial"] or position):
        returning.undo()
    assert marks_on(returning) == boards[1]
    for _ in boards[2:]:
        returning.redo()
    assert marks_on(returning) == boards[-1] != boards[position]


def test_a_game_is_finished_with_its_count_of_hints_and_with_the_timer_still_off(returning, server):
    [game] = [game for game in CONTENTS["games"] if game["hints"]]
    puzzle, board = returning.go(game["address"]).game()
    for slot, mark in enumerate(solve(puzzle).solution.marks):
        if mark == FILLED != board.marks[slot]:
            returning.click_slot(puzzle, slot)
    assert returning.status == "solved"
    ratings = f"/puzzles{game['address'][1:]}/ratings"
    wait_for(lambda: server.get(ratings).json["solves"], "the solve to be verified")
    assert_fits(server.get(ratings).json, {"hinted_solves": 1, "median_seconds": None})


@pytest.mark.parametrize("kind", KINDS)
def test_a_solved_puzzle_keeps_its_board_and_its_rating(returning, kind):
    assert returning.go(CONTENTS["solved"][KINDS.index(kind)]).status == "solved"
    assert returning.own_rating() == ("easy", f"A gentle {kind}")


@pytest.mark.parametrize("solve", CONTENTS["awaiting_verification"], ids=KINDS)
def test_a_solve_that_awaited_the_server_is_verified(returning, server, solve):
    ratings = f"{solve['route']}/ratings"
    wait_for(lambda: server.get(ratings).json["solves"], "the solve to be verified")
    assert_fits(server.get(ratings).json, {"solves": 1, "median_seconds": solve["seconds"]})


@pytest.mark.parametrize(("kind", "days"), [("nurikabe", 3), ("double-choco", 2)])
def test_a_streak_goes_on(returning, kind, days):
    assert returning.go(f"#/{kind}/2025-12-03").status == "solved"
    returning.expect_streak(days)


@pytest.mark.parametrize("kind", KINDS)
def test_drafts_are_kept(returning, kind):
    assert set(returning.drafts(kind)) == {read(draft) for draft in CONTENTS["drafts"][kind]}


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link["address"][:30])
def test_a_link_with_progress_opens(newcomer, link):
    shared = parse(link["shows"])
    assert newcomer.go(link["address"]).game() == (shared.puzzle, shared.board)


@pytest.mark.parametrize(
    ("address", "route"),
    [
        ("#/nurikabe/12", "/puzzles/nurikabe/12"),
        ("#/double-choco/0", "/puzzles/double-choco/0"),
        ("#/nurikabe/2025-12-01", "/puzzles/nurikabe/2025-12-01"),
        ("#/double-choco/daily", "/daily/double-choco"),
    ],
)
def test_the_address_of_a_sites_puzzle_opens(newcomer, server, address, route):
    assert newcomer.go(address).game()[0] == read(server.get(route).json["puzzle"])


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [("3x2%3A2e", NURIKABE), ("https%3A%2F%2Fpuzz.link%2Fp%3Fdbchoco%2F2%2F2%2Fa1i", CHOCO)],
    ids=KINDS,
)
def test_an_address_that_holds_its_puzzle_opens(newcomer, text, puzzle):
    assert newcomer.go(f"#/play/{text}").game()[0] == read(puzzle)
    assert (newcomer.status, newcomer.is_dark()) == ("incomplete", False)


@pytest.mark.parametrize(
    "address", ["about", *(f"{tab}/{kind}" for kind in KINDS for tab in ("rules", "puzzles", "make"))]
)
def test_the_address_of_a_tab_opens(newcomer, address):
    newcomer.go(f"#/{address}").expect_tab(address.partition("/")[0])
