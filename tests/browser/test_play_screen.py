"""The play screen's promises: it fits the window, shows few controls, and no click goes astray."""

import pytest
from playwright.sync_api import expect

from kabe_rules import formats
from kabe_web.model import addresses
from tests.browser.driver import PHONE, play_address
from tests.browser.test_access import violations
from tests.web.positions import PUZZLES, nested_proof

SCREENS = {
    "laptop": {"viewport": {"width": 1366, "height": 680}},
    "phone": {**PHONE, "viewport": {"width": 390, "height": 720}},
    "small-phone": {**PHONE, "viewport": {"width": 320, "height": 568}},
}
MOST_CONTROLS = 16
FINGERTIP = 44
LONG_SENTENCE = "The white half of the room at row 10, column 10 can grow no more. " * 5
MEASURE = """() => {
  const inSight = (selector) => [...document.querySelectorAll(selector)]
    .filter((node) => node.checkVisibility({visibilityProperty: true}));
  const box = (node) => node.getBoundingClientRect();
  const spills = (node) =>
    node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
  const isOutside = (node) =>
    box(node).top < 0 || box(node).bottom > innerHeight || box(node).right > innerWidth;
  const holders = inSight("#status, #status p, .panel, .words, .cases, .case, .steering button");
  return {
    scrolls: spills(document.documentElement),
    cutOff: holders.filter((node) => spills(node) || isOutside(node))
      .map((node) => node.id || node.className),
    controls: inSight("button, a[href], input, textarea").map((node) => ({
      name: node.id || node.textContent.trim(), side: Math.min(box(node).width, box(node).height),
      top: box(node).top, isTool: Boolean(node.closest("#tab-play")) && !node.matches(".case, .words a"),
    })),
  };
}"""


def assert_fits(tab, screen):
    seen = tab.page.evaluate(MEASURE)
    assert (seen["scrolls"], seen["cutOff"]) == (False, [])
    assert 0 < len(seen["controls"]) <= MOST_CONTROLS, [control["name"] for control in seen["controls"]]
    if screen != "laptop":
        lower_third = SCREENS[screen]["viewport"]["height"] * 2 / 3
        assert [control for control in seen["controls"] if control["side"] < FINGERTIP] == []
        assert [each for each in seen["controls"] if each["isTool"] and each["top"] < lower_third] == []


@pytest.mark.parametrize(("screen", "least_side"), [("laptop", 580), ("phone", 370), ("small-phone", 300)])
def test_the_board_is_large_and_all_fits_in_play_and_with_many_errors(visit, screen, least_side):
    tab = visit("#/double-choco/259", **SCREENS[screen])
    assert round(tab("#grid").bounding_box()["width"]) >= least_side
    assert_fits(tab, screen)
    tab.press("t", "a", "a")
    for column in (1, 3, 5, 7):
        tab.drag((column, 0), (column, 1), (column + 1, 1), (column + 1, 0))
    expect(tab("#detail")).to_contain_text("more")
    assert_fits(tab, screen)
    tab.act("menu")
    assert violations(tab) == []


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("panel", ["hint", "walk"])
def test_every_page_of_a_long_nested_proof_fits(visit, screen, panel):
    puzzle, board, step = nested_proof("double-choco")
    step["text"] = LONG_SENTENCE
    tab = visit(addresses.with_marks(formats.play_address(puzzle), board), **SCREENS[screen])
    tab.page.route("**/hint", lambda route: route.fulfill(json={"status": "step", "step": step}))
    tab.page.route("**/explain", lambda route: route.fulfill(json={"status": "multiple", "steps": [step]}))
    words = tab(f"#{panel}-words")
    tab.press(panel[0])
    expect(words).to_contain_text("Where to look" if panel == "hint" else "several solutions")
    assert_fits(tab, screen)
    tab.press("h" if panel == "hint" else "ArrowRight")
    expect(words).to_contain_text("This proof is long")
    assert_fits(tab, screen)
    tab.press("Shift+H" if panel == "hint" else "ArrowDown")
    for _ in range(5 + len(step["proof"]["cases"][0]["cases"][0]["links"]) + 2):
        assert_fits(tab, screen)
        tab.press("ArrowRight")
    expect(words).to_contain_text("Case Ab")
    expect(tab("#grid")).to_be_in_viewport(ratio=1)


def test_a_double_click_never_presses_the_button_that_appears_under_it(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]))
    tab.click(1.5, 0.5)
    kept = tab.marks
    tab.press("t")
    tab.click(3.5, 3.5)
    tab("#discard").dblclick()
    assert (tab.marks, tab.python("app.state.panel")) == (kept, "")
    tab.click(2.5, 0.5)
    tab.click(3.5, 0.5)
    tab("#undo").dblclick()  # The same button twice is two presses.
    assert tab.marks == kept
    tab.press("h")
    expect(tab("#hint-first")).to_have_text("Show why")
    tab("#hint-first").dblclick()
    assert (tab("#hint-first").inner_text(), tab.marks) == ("Apply", kept)
    tab("#menu").dblclick()
    expect(tab("#menu-dialog")).to_be_visible()


def test_a_double_click_in_the_menu_makes_no_mark_on_the_board_under_it(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]), viewport={"width": 390, "height": 720})
    before = tab.marks
    tab.act("menu")
    tab("#restart").dblclick()
    assert tab.marks == before


@pytest.mark.parametrize("action", ["undo", "timer", "keys"])
def test_after_a_click_on_a_button_space_goes_to_the_board(visit, action):
    tab = visit(play_address("5x1:e"))
    for column in (0, 2, 4):
        tab.click(column + 0.5, 0.5)
    tab.act(action)
    tab.press("Escape", "Space")
    assert tab.marks == ("#-#-#" if action == "undo" else "#-#-.")


def test_undoing_a_restart_brings_the_trial_back_even_after_a_reload(visit):
    tab = visit(play_address("5x1:d3"))
    tab.click(0.5, 0.5)
    kept = tab.marks
    tab.press("t")
    tab.click(2.5, 0.5)
    tab.act("restart")
    expect(tab("#trial")).to_be_visible()
    tab.reload().press("u")
    tab.act("discard")
    assert tab.marks == kept


def test_a_finger_that_drags_on_the_board_starts_no_fling_to_swallow_the_next_tap(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]), **PHONE)
    before = tab.marks
    tab.page.evaluate(
        "moves = []; addEventListener('touchmove', (move) => moves.push(move.defaultPrevented))"
    )
    tab.touch([(column + 0.5, 5.5) for column in range(7)])
    assert (tab.marks != before, set(tab.page.evaluate("moves"))) == (True, {True})
    tab("#undo").tap()
    expect(tab("#redo")).to_be_enabled()
    assert tab.marks == before


def test_on_small_cells_a_finger_near_a_line_draws_a_wall_and_extends_it_from_its_last_segment(visit):
    tab = visit(play_address("16x16:" + ".".join(["p"] * 16) + ":" + ".".join(["ff00"] * 16)), **PHONE)
    (left, _), (right, _) = tab.pixels((0, 0), (1, 0))
    y = 4 + 7 / (right - left)
    tab.touch([(2, y), (3, y), (5, y)])
    assert (tab.marks.count("#"), tab.marks.count(".")) == (3, 0)
    tab.touch([(4.5, 4), (5.5, 4), (7, 4)])
    assert tab.marks.count("#") == 5
    tab.touch([(7, 4), (6, 4), (5, 4)])
    assert tab.marks.count("#") == 3


def test_on_a_phone_the_entry_box_is_in_the_menu_and_a_bad_address_is_still_explained(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]), **PHONE)
    tab.go("#/play/2x2:")
    expect(tab("#toast")).to_have_text(tab("#entry-error").text_content())
    tab.act("menu")
    tab("#entry").fill("12")
    tab.press("Enter")
    expect(tab("#title")).to_have_text("Nurikabe 12")
    expect(tab("#menu-dialog")).to_be_hidden()
