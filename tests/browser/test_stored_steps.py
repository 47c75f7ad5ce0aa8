"""Hints, checks, the solution and the walkthrough with no network."""

import pytest
from playwright.sync_api import expect

from kabe_rules import CLEARED, read
from tests.browser.driver import PATIENCE_MS, middle_of, play_address
from tests.browser.replies import NO_NETWORK
from tests.web.games import solution_of
from tests.web.positions import PUZZLES

KEYS = "caches.open('kabe-steps-1').then((cache) => cache.keys()).then((all) => all.map((each) => each.url))"


def wait_until_stored(tab, part):
    for _ in range(PATIENCE_MS // 100):
        if any(part in key for key in tab.page.evaluate(KEYS)):
            return
        tab.page.wait_for_timeout(100)
    pytest.fail(f"no steps were stored for {part}")


def hears(tab, words):
    expect(tab("#hint-words")).to_contain_text(words)


def test_a_puzzle_that_was_opened_online_has_all_its_help_offline(visit):
    puzzle = read(PUZZLES["double-choco"])
    tab = visit(play_address(PUZZLES["double-choco"]), service_workers="allow")
    wait_until_stored(tab, "_en_")
    assert not tab.page.evaluate("Object.keys(localStorage).some((key) => key.includes('steps'))")
    tab.expected_errors = NO_NETWORK
    tab.page.context.set_offline(True)
    tab.reload().press("h")
    hears(tab, "Where to look")
    tab.press("h", "h")
    hears(tab, "Done")
    tab.act("check")
    hears(tab, "All your marks are right")
    tab.press("Escape", "u")
    tab.click(*middle_of(puzzle, solution_of(puzzle).marks.index(CLEARED)))
    tab.act("check")
    hears(tab, "There is a mistake")
    tab.act("solution")
    hears(tab, "There is no other")
    tab.press("w")
    expect(tab("#walk-words")).to_contain_text("From the empty board to the solution")
    tab.go(play_address(PUZZLES["nurikabe"])).press("h")
    hears(tab, "Hints need the server")

    tab.page.context.set_offline(False)
    wait_until_stored(tab, "nurikabe")
    tab.open("?lang=ja" + play_address(PUZZLES["nurikabe"]))
    wait_until_stored(tab, "_ja_")


def test_a_refusal_in_the_background_does_not_disturb_the_game(visit):
    # The route must be set before a puzzle opens, since its steps are then fetched by themselves.
    tab = visit("#/about", service_workers="allow", expected_errors=("429",))
    asked = []

    def refuse(route):
        asked.append(route)
        route.fulfill(status=429, json={"code": "rate-limited", "detail": "too many requests"})

    tab.page.context.route("**/explain", refuse)
    with tab.page.expect_response("**/explain"):
        tab.go(play_address(PUZZLES["nurikabe"])).click(1.5, 0.5)
    tab.page.wait_for_timeout(2500)
    assert (len(asked), tab("#toast").text_content(), tab.page.evaluate(KEYS)) == (1, "", [])
    tab.press("h")
    hears(tab, "Where to look")
