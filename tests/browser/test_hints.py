"""Hints, "Am I right so far?" and the solution."""

import pytest
from playwright.sync_api import expect

from kabe_engine import solve
from kabe_rules import CLEARED, KINDS, formats, read
from kabe_web.model import addresses
from tests.browser.driver import PHONE, middle_of, play_address
from tests.browser.replies import hold, once, refuse
from tests.browser.test_access import violations
from tests.web.positions import NO_SOLUTION, PUZZLES, SEVERAL_SOLUTIONS, example_of, what_if


def hears(tab, words):
    expect(tab("#hint-words")).to_contain_text(words)


def test_a_hint_opens_in_stages_near_the_last_mark_and_is_one_move(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]))
    tab.click(5.5, 6.5)
    before = tab.marks
    with tab.page.expect_request("**/hint") as asked:
        tab.press("h")
    assert asked.value.post_data_json["near"] == [6, 5]
    hears(tab, "Where to look")
    assert (tab("#board .outline.reason").count(), tab("#board .conclusion").count()) == (1, 0)
    tab.press("h")
    expect(tab("#board .box.conclusion")).to_be_attached()
    assert (tab.marks, violations(tab)) == (before, [])
    tab.press("h")
    hears(tab, "Done")
    assert tab.marks != before
    tab.press("u")
    expect(tab("#panel-hint")).to_be_hidden()
    assert (tab.marks, tab.reload().python("session.hints")) == (before, 1)


def test_a_solve_with_a_hint_says_so(visit):
    tab = visit(play_address("3x1:2b"))
    tab.act("hint")
    while tab.status != "solved":
        expect(tab("#hint-first")).to_be_enabled()
        tab.act("hint")
    expect(tab("#headline")).to_contain_text("hint")
    expect(tab("#panel-hint")).to_be_hidden()


@pytest.mark.parametrize("kind", KINDS)
def test_a_mistake_comes_first_and_can_be_shown_and_gone_back_from(visit, kind):
    puzzle = read(PUZZLES[kind])
    marks = solve(puzzle).solution.marks
    open_slots = [slot for slot, mark in enumerate(puzzle.start_board().marks) if not mark]
    right = [slot for slot in open_slots if marks[slot] != CLEARED]
    wrong = next(slot for slot in open_slots if marks[slot] == CLEARED)
    tab = visit(play_address(PUZZLES[kind]), color_scheme="dark", **PHONE)
    tab.click(*middle_of(puzzle, right[0]))
    sound = tab.marks
    tab.act("check")
    hears(tab, "All your marks are right")
    tab.press("Escape")
    tab.page.screenshot()  # the board has its room again
    for slot in (wrong, right[1]):
        tab.click(*middle_of(puzzle, slot))
    tab.act("check")
    hears(tab, "There is a mistake")
    expect(tab("#board .annotations .fault")).to_have_count(0)
    tab.act("hint")
    hears(tab, "1 wrong mark")
    expect(tab("#board .annotations .fault")).to_have_count(1)
    expect(tab("#grid")).to_be_in_viewport(ratio=1)
    expect(tab("#hint-first")).to_be_in_viewport(ratio=1)
    expect(tab("#hint-first")).to_have_text("Erase it")
    expect(tab("#hint-second")).to_have_text("Go back 2 moves")
    unsound = tab.marks
    tab.act("hint-second")
    hears(tab, "took back 2 moves")
    assert tab.marks == sound
    tab.press("h")
    hears(tab, "Where to look")
    tab.press("h", "h")
    hears(tab, "Done")
    tab.press("u", "u")
    assert tab.marks == unsound


def test_a_what_if_is_followed_link_by_link_without_touching_the_game(visit):
    puzzle, board, step = what_if("nurikabe")
    tab = visit(addresses.with_marks(formats.play_address(puzzle), board))
    tab.page.route("**/hint", lambda route: route.fulfill(json={"status": "step", "step": step}))
    tab.press("h")
    hears(tab, "Where to look")
    tab.press("h", "Shift+H")
    hears(tab, "Suppose")
    tab.press(*["ArrowRight"] * (len(step["proof"]["cases"][0]["links"]) + 1))
    hears(tab, "Case A fails")
    expect(tab("#board .outline.fault")).to_be_attached()
    assert tab("#board .badge.supposed").count() == 1
    tab.press("ArrowRight")
    hears(tab, "What if")
    assert (tab.marks, tab("#board .supposed").count()) == (str(board), 0)


@pytest.mark.parametrize("options", [{}, PHONE], ids=["mouse", "finger"])
def test_cases_stand_side_by_side_and_any_can_be_followed(visit, options):
    puzzle, board, step = example_of("nurikabe", "land-exits")
    tab = visit(addresses.with_marks(formats.play_address(puzzle), board), **options)
    tab.page.route("**/hint", lambda route: route.fulfill(json={"status": "step", "step": step}))
    tab.press("h")
    hears(tab, "Where to look")
    tab.press("h", "Shift+H")
    hears(tab, step["proof"]["split"]["text"])
    tab.press("ArrowRight")
    first, second = tab(".case").all()
    expect(second).to_contain_text("Case B")
    assert (first.bounding_box()["y"], violations(tab)) == (second.bounding_box()["y"], [])
    second.tap() if options else second.click()
    hears(tab, step["proof"]["cases"][1]["text"])
    expect(tab("#board text.label")).to_have_text("B")
    tab.act("hint-up")
    hears(tab, "Cases A and B")
    tab.press("ArrowDown")
    expect(tab("#board text.label")).to_have_text("A")


def test_the_solution_is_shown_apart_and_filling_it_in_is_no_solve(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]))
    before = tab.marks
    tab.act("solution")
    hears(tab, "There is no other")
    assert (tab.marks, tab("#board .marks .filled[d^=M]").count()) == (before, 1)
    tab.act("hint-second")
    expect(tab("#headline")).to_have_text("This board is solved.")
    assert tab.python("[session.result, session.hints]") == [None, 1]
    tab.press("u")
    assert tab.marks == before


def test_what_keeps_a_hint_from_coming_is_said_plainly(visit):
    tab = visit(play_address(NO_SOLUTION))
    refuse(tab, "**/hint")
    tab.press("h")
    hears(tab, "The server cannot be reached")
    once(tab, "**/hint", lambda route: route.fulfill(json={"status": "timeout"}))
    tab.press("h")
    hears(tab, "Out of time")
    tab.press("h")
    hears(tab, "This puzzle has no solution")
    expect(tab("#level")).to_have_text("no solution")
    several = read(SEVERAL_SOLUTIONS)
    tab.go(addresses.with_marks(formats.play_address(several), solve(several, certain=True).certain)).press(
        "h"
    )
    hears(tab, "the solutions differ from here on")
    assert tab.python("session.hints") == 0


def test_a_move_drops_the_hint_that_is_on_its_way(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]))
    request = hold(tab, "**/hint")
    tab.press("h")
    request()
    with tab.page.expect_event("requestfailed", lambda failed: failed.url.endswith("/hint")):
        tab.click(1.5, 0.5)
    expect(tab("#panel-hint")).to_be_hidden()
    assert tab.python("session.hints") == 0
