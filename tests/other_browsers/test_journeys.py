"""The main journeys in Firefox and in WebKit, which is Safari's engine. `tests/browser` has the details."""

import pytest
from selenium.webdriver import Keys

from kabe_engine import solve
from kabe_rules import FILLED, read
from kabe_server import catalogue
from tests.browser.driver import middle_of, play_address
from tests.live_server import LiveServer
from tests.other_browsers.drivers import firefox, webkit
from tests.other_browsers.player import Player

SOLVED = 'svg#board[data-status="solved"]'


@pytest.fixture(scope="module")
def server():
    with LiveServer() as live:
        yield live


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as started:
        yield started


@pytest.fixture
def player(driver, server):
    visitor = Player(driver, server.url)
    yield visitor
    assert visitor.errors == []


def test_nurikabe_by_pointer_and_keys_with_undo_a_reload_and_a_hint(player):
    player.open(play_address("3x3:d1d"))
    player.draw((0.5, 0.5), (1.5, 0.5), (2.5, 0.5))
    player.has_marks("###-.----")
    player.press('[data-action="undo"]')
    player.has_marks("----.----")
    player.type("r" + Keys.DOWN + Keys.SPACE)
    player.has_marks("####.----")
    player.reload()
    player.has_marks("####.----")
    player.press('[data-action="hint"]')
    player.wait(lambda: player.marks != "####.----" or player.type("h"), "the hint to be applied")
    player.type(Keys.ESCAPE)
    for cell, mark in enumerate(player.marks):
        if mark == "-":
            player.draw((cell % 3 + 0.5, cell // 3 + 0.5))
    player.sees(SOLVED)


def test_double_choco_in_japanese(player):
    puzzle = read("4x2:2c.b11:d.2")
    player.open("?lang=ja" + play_address("4x2:2c.b11:d.2"))
    player.sees('#menu[aria-label="メニュー"]')
    for slot, mark in enumerate(solve(puzzle).solution.marks):
        if mark == FILLED:
            player.draw(middle_of(puzzle, slot))
    player.sees(SOLVED)


def test_from_the_puzzles_tab_to_a_game_and_from_home_to_the_daily(player):
    player.open("#/puzzles/nurikabe")
    address = f"#/nurikabe/{catalogue.suggested(catalogue.entries('nurikabe'))[0].code}"
    player.press(f'a[href="{address}"]')
    player.sees("svg#board[data-status]")
    assert player.address == address
    player.press('a[href="#/"]')
    player.press('a[href^="#/double-choco/20"]')
    player.sees("svg#board[data-status]")
    assert player.address.startswith("#/double-choco/20")
