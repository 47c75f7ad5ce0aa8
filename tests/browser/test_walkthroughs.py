"""Walkthroughs, demos and the technique guide."""

import pytest
from PIL import ImageChops, ImageStat
from playwright.sync_api import expect

from kabe_engine import explain
from kabe_engine.teaching.guide import guide
from kabe_rules import KINDS, formats, read
from kabe_server import catalogue
from tests.browser.driver import PHONE, play_address
from tests.browser.replies import refuse
from tests.browser.test_access import gray_screen, violations
from tests.web.positions import PUZZLES, grouped_what_if

SAVED_GAMES = """() => Object.keys(localStorage).filter((name) => name.includes("game:"))
  .map((name) => ({...JSON.parse(localStorage[name]).value, seconds: 0, helped_on: []}))"""


def is_at(tab, counter):
    expect(tab("#walk-counter")).to_have_text(counter)


def drawn(tab):
    return tab("#board .marks").inner_html().replace(' d=""', "")


def test_buttons_keys_slider_and_play_all_move_and_the_game_is_untouched(visit):
    steps = explain(read(PUZZLES["nurikabe"])).steps
    tab = visit(play_address(PUZZLES["nurikabe"]))
    expect(tab("#level")).not_to_be_empty()  # The level is saved with the game, once it is known.
    tab.click(6.5, 0.5)
    saved, own = tab.page.evaluate(SAVED_GAMES), drawn(tab)
    tab.press("w")
    is_at(tab, "Start")
    tab.act("walk", "on")
    tab.press("ArrowRight", "ArrowRight")
    tab.act("walk", "back")
    is_at(tab, f"Step 2 of {len(steps)}")
    expect(tab("#walk-words")).to_contain_text(steps[1].text)
    assert violations(tab) == []
    tab.click(3.5, 3.5)
    tab.press("1", "u", "Shift+R", "t", "End")
    is_at(tab, "End")
    tab("#walk-slider").fill(str(len(steps) - 1))
    tab.press("p")  # with the focus on the slider
    expect(tab("#walk-play")).to_have_attribute("aria-pressed", "true")
    is_at(tab, "End")
    expect(tab("#walk-play")).to_have_attribute("aria-pressed", "false")
    tab.press("Escape")
    helped = [{**game, "hints": 1} for game in saved]
    assert (tab.page.evaluate(SAVED_GAMES), drawn(tab), tab.status) == (helped, own, "incomplete")


def test_a_step_with_parts_and_a_proof_opens_either_on_a_phone(visit):
    puzzle, reply = grouped_what_if("double-choco")
    tab = visit(formats.play_address(puzzle), color_scheme="dark", **PHONE)
    tab.page.route("**/explain", lambda route: route.fulfill(json=reply))
    refuse(tab, "**/explain")
    tab.act("explain")
    expect(tab("#walk-words")).to_contain_text("The server cannot be reached")
    place = tab("#panel-walk").bounding_box()
    tab.act("walk", "retry")
    is_at(tab, "Start")
    tab.press("ArrowRight", "ArrowRight")
    tab.act("walk", "parts")
    is_at(tab, "Step 2, part 1 of 2")
    tab.act("walk", "close")
    assert violations(tab) == []
    tab.press("ArrowDown")
    expect(tab("#walk-words")).to_contain_text("Suppose")
    tab.press("End")
    expect(tab("#walk-words")).to_contain_text("Case A fails")
    assert tab("#panel-walk").bounding_box() == place
    for part in ("#grid", "#walk-on"):
        expect(tab(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_premise_and_conclusion_differ_in_grayscale(visit, theme):
    tab = visit(play_address("5x1:e"), color_scheme=theme)
    words = {"technique": "any", "name": "Any", "text": "So.", "parts": [], "named": []}
    steps = [
        {**words, "because": [], "marks": {"cells": ["-.-.-"]}},
        {**words, "because": [[0, 1]], "marks": {"cells": ["--.--"]}},
    ]
    tab.page.route("**/explain", lambda route: route.fulfill(json={"status": "unique", "steps": steps}))
    tab.press("w")
    is_at(tab, "Start")
    tab.press("ArrowRight", "ArrowRight")
    is_at(tab, "Step 2 of 2")
    screen = gray_screen(tab)
    looks = [screen.crop((x + 3, y + 3, x + 93, y + 93)) for x, y in tab.pixels((1, 0), (2, 0), (3, 0))]
    for number, look in enumerate(looks):
        changed = ImageChops.difference(look, looks[number - 1]).point(lambda step: int(step > 35))
        assert ImageStat.Stat(changed).sum[0] > 100


@pytest.mark.parametrize("kind", KINDS)
def test_demos_are_listed_and_open_by_themselves_and_the_guide_draws_every_technique(visit, kind):
    tab = visit(f"#/puzzles/{kind}")
    expect(tab("#demos .card")).to_have_count(sum(entry.demo for entry in catalogue.entries(kind)))
    tab("#demos .card").first.click()
    is_at(tab, "Start")
    expect(tab("#demo")).to_be_visible()
    tab.go(f"#/{kind}/0")
    expect(tab("#panel-walk")).to_be_hidden()
    tab.go("#/rules")
    expect(tab(".techniques h4:visible")).to_have_text([example["name"] for example in guide(kind)])
    expect(tab(".techniques > li > .picture:visible .numbers")).to_have_count(len(guide(kind)))
    proofs = [example for example in guide(kind) if example["step"]["proof"]]
    expect(tab(".proof:visible:has(.picture .annotations)")).to_have_count(len(proofs))
    assert violations(tab) == []


@pytest.mark.parametrize(
    ("action", "words"), [("hint", "Where to look"), ("explain", "From the empty board")]
)
def test_on_a_phone_a_panel_numbers_the_rows_and_leaves_the_board_in_place(visit, action, words):
    tab = visit(play_address(PUZZLES["nurikabe"]), **PHONE)
    before = tab("#grid").bounding_box()
    tab.act(action)
    expect(tab(".words:visible")).to_contain_text(words)
    assert tab("#grid").bounding_box() == pytest.approx(before, abs=0.5)
    expect(tab("#board .rows text:visible")).to_have_count(read(PUZZLES["nurikabe"]).height)
    tab.press("Escape")
    expect(tab("#board .rows text:visible")).to_have_count(0)


def test_closing_a_demo_goes_back_to_a_pasted_game_and_the_demo_opens_again(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]))
    pasted = tab.python("session.address")
    for _ in range(2):
        tab.go("#/nurikabe/1")
        is_at(tab, "Start")
        tab.act("close-panel")
        tab.page.wait_for_function("address => location.hash === address", arg=pasted)
        expect(tab("#demo")).to_be_hidden()
    tab.go("#/nurikabe/12").go("#/nurikabe/1").press("Escape")  # No game lies behind it now, so it stays.
    tab.go("#/puzzles").go("#/nurikabe/1")
    expect(tab("#panel-walk")).to_be_visible()
