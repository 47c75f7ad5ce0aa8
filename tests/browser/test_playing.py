"""Mouse, keyboard and touch on the real board. tests/web has the finer points of each."""

import re

import pytest
from playwright.sync_api import expect

from kabe_engine import solve
from kabe_rules import KINDS, formats
from kabe_server import catalogue
from tests.browser import boards
from tests.browser.driver import PHONE, play_address

NURIKABE = play_address("4x2:a2b.d")
CHOCO = play_address("3x2:1b.c:a.4")
GREEN = "rgb(30, 145, 82)"


def drawn(tab, look):
    """How many marks of this look are on the board."""
    paths = tab(f'#board .marks [class="{look}"]').evaluate_all("all => all.map(p => p.getAttribute('d'))")
    return "".join(filter(None, paths)).count("M")


@pytest.mark.parametrize("kind", KINDS)
def test_a_catalogue_puzzle_is_solved_by_mouse_and_verified(visit, server, kind):
    entry = next(entry for entry in catalogue.entries(kind)[1:] if not entry.demo)
    tab = visit(f"#/{kind}/{entry.code}")
    assert tab.status == "incomplete"
    expect(tab("#next")).to_be_hidden()
    with tab.page.expect_request(f"**/puzzles/{kind}/{entry.code}/verify") as sent:
        tab.fill_in(entry.puzzle, solve(entry.puzzle).solution)
    assert tab.status == "solved"
    assert set(sent.value.post_data_json) == {"board", "hints", "player", "seconds"}
    expect(tab("#board .frame")).to_have_css("stroke", GREEN)
    expect(tab("#headline")).to_have_text(re.compile(r"Solved in \d+:\d\d\."))
    expect(tab("#detail")).to_have_text("Verified by the server.")
    expect(tab.reload()("#detail")).to_have_text("Verified by the server.")
    tab("#next").click()
    order = catalogue.suggested(catalogue.entries(kind))
    expect(tab("#title")).to_have_text(f"{entry.puzzle.title} {order[order.index(entry) + 1].code}")


def test_a_board_that_is_solved_before_any_move_has_no_fanfare(visit):
    tab = visit("#/nurikabe/0")
    for address in ("#/double-choco/0", play_address("3x2:2_*.***"), "#/nurikabe/0"):
        tab.go(address)
        assert tab.status == "solved"
        expect(tab("#board .frame")).to_have_css("stroke", GREEN)
        expect(tab("#status")).not_to_contain_text("Solved in")
        assert not tab("#board.fanfare").count()
    tab.go(play_address("2x2:4c"))  # It keeps every rule with no mark, but nobody has solved it yet.
    assert (tab.status, tab("#board.fanfare").count()) == ("incomplete", 0)


def test_nurikabe_by_mouse(visit):
    tab = visit(NURIKABE)
    tab.click(0.5, 0.5)
    tab.click(1.5, 0.5)
    tab.click(2.5, 0.5, "right")
    tab.drag((0.5, 1.5), (3.5, 1.5))
    assert (tab.marks, drawn(tab, "filled"), drawn(tab, "cleared")) == ("#..-####", 5, 1)
    tab.click(0.5, 0.5)
    tab.click(2.5, 0.5, "middle")
    tab.act("pen", 1)
    tab.click(3.5, 0.5)
    assert (tab.marks, drawn(tab, "filled"), drawn(tab, "cleared")) == ("-.-.####", 4, 1)


def test_double_choco_by_mouse(visit):
    tab = visit(CHOCO)
    tab.click(1, 0.5)
    tab.drag((0, 1), (1.4, 1.25), (3, 0.9))
    tab.drag((0.5, 1.5), (2.5, 1.5))
    assert (tab.marks, drawn(tab, "filled"), drawn(tab, "cleared")) == ("#-..###", 4, 2)
    tab.click(1, 0.5, "right")
    tab.drag((1, 1), (3, 1), button="right")
    assert (tab.marks, drawn(tab, "filled")) == ("--..#--", 1)


def test_nurikabe_by_keyboard(visit):
    tab = visit(NURIKABE)
    expect(tab("#board .cursor")).to_be_hidden()
    tab.press("Space", "ArrowDown", "1", "ArrowRight", "0", "ArrowRight", "Space", "Space")
    assert tab.marks == "#.--#..-"
    tab.press("Backspace")
    assert tab.marks == "#.--#.--"
    expect(tab("#spoken")).to_have_text("Row 2, column 3: undecided.")
    box = tab("#board .cursor").bounding_box()
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert middle == pytest.approx(tab.pixels((2.5, 1.5))[0], abs=1)
    expect(tab("#board .cursor")).to_be_visible()


def test_double_choco_by_keyboard(visit):
    tab = visit(CHOCO)
    tab.press("ArrowDown", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowUp", "j")
    assert tab.marks == "-.--##-"
    tab.press("0", "ArrowLeft", "Space", "ArrowDown", "ArrowDown", "1")
    assert tab.marks == "#-#-##-"
    expect(tab("#spoken")).to_contain_text("Edge right of row 2, column 1: wall.")


def test_keys_in_the_entry_box_or_a_dialog_leave_the_board_alone(visit):
    tab = visit(NURIKABE)
    tab("#entry").press_sequentially("1 t?")
    expect(tab("#entry")).to_have_value("1 t?")
    tab("#board").focus()
    tab.press("?", "1")
    expect(tab("#keys-dialog")).to_contain_text("Ctrl+Z")
    expect(tab("#keys-dialog").get_by_text("Black, white, undecided")).to_be_visible()
    tab.press("Escape")
    expect(tab("#keys-dialog")).to_be_hidden()
    assert tab.marks == "-.------"


def test_undo_redo_and_restart(visit):
    tab = visit(NURIKABE)
    expect(tab("#undo")).to_be_disabled()
    tab.drag((0.5, 1.5), (2.5, 1.5))
    steps = [("act", "undo"), ("act", "redo"), ("press", "Control+z"), ("press", "Control+y")]
    steps += [("press", "Meta+z"), ("press", "Control+Shift+z"), ("act", "restart"), ("act", "undo")]
    for number, (how, what) in enumerate(steps):
        getattr(tab, how)(what)
        assert drawn(tab, "filled") == (3 if number % 2 else 0), what


def test_a_trial_is_drawn_apart_then_kept_or_discarded(visit):
    tab = visit(NURIKABE)
    tab.click(0.5, 0.5)
    tab("#trial").press("Enter")
    expect(tab("#keep")).to_be_focused()
    tab.drag((0.5, 1.5), (1.5, 1.5))
    tab.click(2.5, 0.5, "right")
    looks = ("filled", "filled trial", "cleared trial")
    assert [drawn(tab.reload() if look == "filled" else tab, look) for look in looks] == [1, 2, 1]
    tab("#discard").click()
    assert [drawn(tab, look) for look in looks] == [1, 0, 0]
    tab.press("t")
    tab.click(3.5, 1.5)
    tab("#keep").click()
    assert [drawn(tab, look) for look in looks] == [2, 0, 0]


def test_the_timer_stops_out_of_sight_and_can_be_turned_off(visit):
    tab = visit(NURIKABE, script="window.later = 0; performance.now = () => later * 1000")
    hide = """hidden => { Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                          document.dispatchEvent(new Event("visibilitychange")) }"""
    tab.page.evaluate("later = 65")
    expect(tab("#time")).to_have_text("1:05")
    tab.page.evaluate(hide, True)
    tab.page.evaluate("later = 600")
    tab.page.evaluate(hide, False)
    tab.go("#/rules").page.evaluate("later = 900")
    tab.go(NURIKABE).page.evaluate("later = 902")
    expect(tab("#time")).to_have_text("1:07")
    tab.act("timer")
    expect(tab.reload()("#time")).to_be_hidden()
    tab.drag((0.5, 0.5), (0.5, 1.5), (3.5, 1.5), (3.5, 0.5))
    expect(tab("#headline")).to_have_text("Solved.")


def test_one_finger_makes_every_mark_on_a_17x17_at_360_pixels(visit):
    tab = visit(formats.play_address(boards.nurikabe(17, 17)[0]), **PHONE)
    (left, top), (right, bottom) = tab.pixels((0, 0), (17, 17))
    assert (left > 0, top > 0, right - left >= 340, right < 360, bottom < 700) == (True,) * 5
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    for _ in range(2):
        tab.touch([(0.5, 1.5)])
    tab.touch([(2.5, 1.5), (3.5, 1.5), (4.5, 1.5)])
    assert tab.marks[17:23] == ".-###-"
    tab.go(formats.play_address(boards.double_choco(17, 16)[0]))
    tab.touch([(1, 0.5)])
    tab.touch([(2.5, 0.5), (3.5, 0.5), (4.5, 0.5)])
    assert tab.marks[:5] == "#-..-"
    tab.touch([(1, 0), (1, 0.5), (1, 1)])
    assert tab.marks[:5] == "--..-"


def test_pinch_and_pan_never_draw_and_a_tap_then_lands_on_its_cell(visit):
    puzzle, _ = boards.nurikabe(30, 30)
    tab = visit(formats.play_address(puzzle), **PHONE)
    width = tab("#grid").bounding_box()["width"]
    tab.touch([(13 - n, 15) for n in range(5)], [(17 + n, 15) for n in range(5)])
    zoomed = tab("#grid").bounding_box()
    assert zoomed["width"] > 2 * width
    tab.touch([(14, 14 + n / 2) for n in range(5)], [(17, 14 + n / 2) for n in range(5)])
    assert tab("#grid").bounding_box()["y"] > zoomed["y"] + 30
    assert tab.marks == str(puzzle.start_board())
    tab.touch([(15.5, 13.5)])
    assert tab.marks.index("#") == 13 * 30 + 15


def test_a_50x50_fits_a_desktop_and_zooms_by_button_and_wheel(visit):
    tab = visit(formats.play_address(boards.nurikabe(50, 50)[0]))
    whole = tab("#grid").bounding_box()
    assert (whole["height"] >= 650, whole["y"] + whole["height"] < 800) == (True, True)
    tab.click(49.5, 49.5)
    assert tab.marks.index("#") == 2499
    tab.act("zoom-in")
    tab.page.mouse.move(*tab.pixels((25, 25))[0])
    tab.page.mouse.wheel(0, 9999)
    tab.page.wait_for_function("() => document.getElementById('grid').getBoundingClientRect().bottom < 800")
    assert tab("#grid").bounding_box()["height"] > 1.4 * whole["height"]
    tab.press("-")
    assert tab("#grid").bounding_box() == whole


def test_a_preview_takes_no_marks_unless_it_looks_just_like_the_game(visit):
    tab = visit(NURIKABE)
    tab.python("app.game.preview(session.game.board.after([(7, 1)]))")
    tab.click(0.5, 0.5)
    tab.press("1")
    expect(tab("#toast")).to_contain_text("not your own board")
    assert (tab.marks, drawn(tab, "filled")) == ("-.------", 1)
    tab.python("app.game.preview(session.game.board)")
    tab.click(0.5, 0.5)
    assert (tab.marks, tab.python("app.state.is_previewing")) == ("#.------", False)
