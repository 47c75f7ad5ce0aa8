"""The Make tab."""

import json

from playwright.sync_api import expect

from kabe_rules import DoubleChoco, read
from kabe_rules.model.symmetry import MIRROR, QUARTER_TURN
from tests.browser.driver import PHONE, play_address
from tests.browser.replies import NO_NETWORK, hold, refuse
from tests.browser.test_access import violations
from tests.web.positions import PUZZLES, SEVERAL_SOLUTIONS

DEAF_TO_ABORTS = "const real = fetch; window.fetch = (url, options) => real(url, {...options, signal: null})"
STILL_CLOCK = "window.now = 0; performance.now = () => window.now"
"""With this script, digits make one number however slowly a busy machine types them."""


def point(tab, x, y):
    grid = tab("#draft-grid")
    box = grid.bounding_box()
    cell = 40 * box["width"] / int(grid.get_attribute("width"))
    return box["x"] + x * cell, box["y"] + y * cell


def verdict_is(tab, words):
    expect(tab("#verdict")).to_contain_text(words)


def exported(tab):
    tab.act("draft", "export")
    tab.act("share-format", "json")
    text = tab("#share-text").input_value()
    tab.press("Escape")
    return read(json.loads(text))


def test_the_verdict_follows_the_keyboard_and_the_draft_can_be_played(visit):
    tab = visit("#/make/nurikabe", script=STILL_CLOCK)
    verdict_is(tab, "An empty board")
    for name in ("width", "height"):
        tab(f"#draft-{name}").fill("3")
    tab("#draft").focus()
    tab.press("ArrowDown", "ArrowRight", "4", "0")
    expect(tab("#draft-spoken")).to_have_text("Row 2, column 2: number 40.")
    verdict_is(tab, "No solution")
    tab.press("Enter", "2")
    verdict_is(tab, "4 striped cells")
    expect(tab("#draft .loose.wash")).to_be_attached()
    assert violations(tab) == []
    tab.press("?")
    expect(tab("#draft .clues")).to_have_text("?")
    tab.press("1")
    verdict_is(tab, "Graded beginner")
    expect(tab("#draft .loose")).to_have_count(0)
    expect(tab("#draft .marks .filled[d^=M]")).to_have_count(1)
    tab.act("draft", "solution")
    expect(tab("#draft .marks .filled[d^=M]")).to_have_count(0)
    tab("#draft-width").fill("999")
    tab.press("Enter")
    expect(tab("#toast")).to_contain_text("200 cells on a side")
    tab.act("draft", "play")
    expect(tab("#tab-play")).to_be_visible()
    assert read(tab.python("session.puzzle.to_dict()")) == read("3x3:d1d")


def test_a_finger_types_paints_and_resizes(visit):
    tab = visit("#/make/double-choco", script=STILL_CLOCK, color_scheme="dark", **PHONE)
    for part in ("#draft-grid", "#draft-undo", ".digits"):
        expect(tab(part)).to_be_in_viewport(ratio=1)
    tab.page.touchscreen.tap(*point(tab, 1.5, 0.5))
    for key in "36":
        tab.act("draft-key", key)
    tab.page.touchscreen.tap(*point(tab, 0.5, 1.5))
    tab.act("draft-key", "?")
    tab.act("draft-layer", 1)
    tab.page.mouse.move(*point(tab, 0.5, 0.5))
    tab.page.mouse.down()
    tab.page.mouse.move(*point(tab, 2.5, 0.5))
    expect(tab("#draft .gray")).to_be_attached()
    tab.page.mouse.up()
    tab.page.touchscreen.tap(*point(tab, 1.5, 0.5))
    verdict_is(tab, "No solution")
    assert violations(tab) == []
    for change in ["-1 0"] * 3 + ["0 -1"] * 4:
        tab.act("draft-size", change)
    assert exported(tab) == DoubleChoco(3, 2, [0, 36, 0, -1, 0, 0], [1, 0, 1, 0, 0, 0])


def test_the_open_puzzle_becomes_a_draft_that_turns_mirrors_and_is_kept(visit):
    puzzle = read(PUZZLES["double-choco"])
    tab = visit(play_address(PUZZLES["double-choco"]))
    tab.act("edit")
    verdict_is(tab, "One solution")
    tab.press("t", "m", "m", "Control+z")
    moved = puzzle.transformed(QUARTER_TURN).transformed(MIRROR)
    assert exported(tab.reload()) == moved
    other = visit("#/make/double-choco", beside=tab)
    other.act("draft", "new")
    other.press("7")
    expect(tab("#drafts li")).to_have_count(2)
    tab.act("draft", "delete")
    expect(other("#drafts li")).to_have_count(1)
    tab.act("draft", "undo")
    expect(other("#drafts li")).to_have_count(2)
    other("#drafts .card").last.click()
    assert exported(other) == moved
    tab.act("kind", "nurikabe")
    expect(tab("#drafts li")).to_have_count(0)
    verdict_is(tab, "An empty board")


def test_a_late_reply_for_an_older_draft_is_never_shown(visit):
    tab = visit(play_address(SEVERAL_SOLUTIONS), script=DEAF_TO_ABORTS)
    request = hold(tab, "**/solve")
    tab.act("edit")
    late = request()
    tab.press("ArrowDown", "ArrowRight", "1")
    verdict_is(tab, "Graded")
    with tab.page.expect_event("requestfinished", lambda finished: finished.url.endswith("/solve")):
        late.fulfill(json={"status": "none"})
    tab.page.screenshot()  # the page has had its turn
    assert tab("#verdict").get_attribute("data-verdict") == "unique"


def test_damaged_drafts_and_a_missing_server_do_not_stop_the_editor(visit):
    records = {"draft:nurikabe/1": {"puzzle": {"clues": 7}}, "draft:nurikabe/2": [], "drafting:nurikabe": {}}
    script = ";".join(
        f"localStorage['kabe:{name}'] = '{json.dumps({'version': 1, 'value': value})}'"
        for name, value in records.items()
    )
    tab = visit("#/make/nurikabe", script=f"{script}; {STILL_CLOCK}")
    tab.expected_errors = NO_NETWORK
    tab.page.route("**/solve", lambda route: route.abort())  # A slow machine asks after each digit.
    tab.press("3", "6")
    verdict_is(tab, "The server cannot be reached")
    tab.page.unroute("**/solve")
    tab.act("draft", "retry")
    verdict_is(tab, "One solution")
    expect(tab("#drafts li")).to_have_count(1)


def test_an_unsolved_game_is_not_spoilt_by_the_editor_which_prints_its_draft(visit):
    tab = visit("#/nurikabe/9")
    tab.press("e")
    expect(tab("#verdict")).to_have_attribute("data-verdict", "unique")
    expect(tab("#draft .marks .filled[d]")).to_have_count(0)
    expect(tab.reload()("#verdict")).to_have_attribute("data-verdict", "unique")
    expect(tab("#draft .marks .filled[d]")).to_have_count(0)
    expect(tab("#solve-map")).to_be_hidden()
    tab.act("draft", "solution")
    expect(tab("#draft .marks .filled[d]")).to_have_count(1)
    expect(tab("#solve-picture .order")).to_be_visible()
    tab.page.emulate_media(media="print")
    expect(tab("#sheet-board svg")).to_be_visible()
    expect(tab("#sheet-title")).to_have_text("Nurikabe")
    expect(tab("#tab-make")).to_be_hidden()


def test_no_slip_or_failure_costs_the_setter_any_work(visit):
    tab = visit("#/make/nurikabe", script=STILL_CLOCK)
    clues = tab("#draft .clues")
    tab.act("draft-key", "5")
    tab.press("Enter")
    expect(clues).to_have_text("5")
    tab.press("3")
    tab.page.evaluate("now += 2000")
    refuse(tab, "**/grade")
    tab.press("3", "6")
    expect(clues).to_have_text("36")
    verdict_is(tab, "One solution. Its level is not known.")
    tab.act("draft", "retry")
    verdict_is(tab, "Graded")

    tab.act("draft", "new")
    tab.press(*["ArrowRight"] * 5, "7")
    tab.act("draft-size", "-1 0")
    expect(tab("#toast")).to_contain_text("cut off a number")
    tab.act("draft", "undo")
    tab.act("draft", "delete")
    tab("#drafts .card").click()
    expect(clues).to_have_text("36")
    tab.act("draft", "undo")
    expect(clues).to_have_text("7")
    expect(tab.reload()("#drafts li")).to_have_count(2)


def test_a_setter_learns_why_repairs_round_a_lock_and_prints_with_a_title(visit):
    tab = visit(play_address("2x2:1b1"), **PHONE)
    tab.act("edit")
    tab.act("draft", "solution")
    verdict_is(tab, "After 1 step: Land cuts the sea")
    tab.act("draft", "why")
    tab.act("draft-viewer", "back")
    expect(tab("#viewer-words")).to_contain_text("Island of one")
    tab.press("Escape")
    tab.act("draft", "lock")
    tab.act("draft", "repair")
    expect(tab("#repairs .card").first).to_contain_text("Remove the 1 at row 2, column 2")
    assert violations(tab) == []
    tab("#repairs .card").first.click()
    tab.act("draft", "hardest")
    expect(tab("#viewer-counter")).to_contain_text("Step ")
    tab.press("Escape")
    tab.act("draft-key", "2")
    tab.act("draft", "solutions")
    expect(tab("#viewer-counter")).to_have_text("Solution 1 of 2")
    tab.press("ArrowRight")
    expect(tab("#viewer-counter")).to_have_text("Solution 2 of 2")
    tab.press("Escape")
    expect(tab("#solve-summary")).to_contain_text("Reasoning stalls")
    tab("#draft-title").fill("<i>Corner</i>")
    tab("#draft-author").fill("Aki")
    expect(tab.reload()("#draft .locked.rim")).to_be_attached()
    tab.page.emulate_media(media="print")
    expect(tab("#sheet-title")).to_have_text("<i>Corner</i>")
    expect(tab("#sheet-byline")).to_have_text("Nurikabe by Aki")


def test_a_half_set_draft_is_refused_with_a_reason_and_then_finished_across_a_reload(visit):
    tab = visit("#/make/nurikabe", expected_errors=("422",))
    tab("#draft").focus()
    tab.press("3", "ArrowRight", "ArrowRight", "2")
    tab.act("draft", "finish")
    tab.act("new-choice", "level:beginner")
    tab("#new-theme summary").click()
    tab("#new-values").fill("1, 3")
    tab.press("Enter")
    expect(tab("#new-status.complaint")).to_contain_text("row 1, column 3")
    tab("#new-values").fill("1-4")
    first_poll = hold(tab, "**/jobs/*")
    tab.press("Enter")
    first_poll()
    tab.reload()
    verdict_is(tab, "Graded beginner")
    finished = exported(tab)
    assert finished.clues[:3] == (3, 0, 2)
    assert max(finished.clues) <= 4
