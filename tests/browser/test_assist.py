from playwright.sync_api import expect

from kabe_rules import formats, read
from kabe_web.model import addresses
from tests.browser.driver import play_address


def shown(tab):
    return [tab(f"#board .{layer} > g").count() for layer in ("tints", "finished", "faults")]


def test_each_mode_shows_more_and_is_remembered(visit):
    tab = visit(play_address("5x3:1*3_a.**b2.**c"))
    assert (tab.status, shown(tab)) == ("invalid", [0, 0, 0])
    expect(tab("#status p")).to_have_text("There are errors. Some numbers are unfinished.")
    tab.act("assist", 1)
    expect(tab("#status p")).to_have_text("1 error. 2 unfinished numbers.")
    assert shown(tab) == [3, 0, 0]
    assert (
        len(set(tab("#board .tints path").evaluate_all("all => all.map(p => getComputedStyle(p).fill)"))) == 3
    )
    tab.press("a")
    assert shown(tab.reload()) == [3, 1, 1]
    expect(tab("#detail")).to_have_text("Four black cells make a pool at row 2, column 1.")
    expect(tab("#assist-note")).to_contain_text("may not be in the final solution", use_inner_text=True)


def test_a_clues_finished_look_follows_the_far_end_of_its_island_and_undo(visit):
    tab = visit(play_address("8x2:5____b1.*******a"))
    tab.act("assist", 2)
    tick = tab('#board .finished [data-cell="0"]')
    expect(tick).to_have_count(0)
    tab.click(5.5, 0.5)
    expect(tick).to_be_visible()
    tab.click(4.5, 0.5)
    expect(tick).to_have_count(0)
    tab.act("undo")
    expect(tick).to_be_visible()
    tab.act("undo")
    expect(tick).to_have_count(0)


def test_a_colour_spreads_with_the_marks(visit):
    tab = visit(play_address("4x2:2c.d:c.3"))
    tab.act("assist", 1)
    tint = tab("#board .tints path")
    cell = tint.bounding_box()["width"]
    tab.drag((0.5, 0.5), (1.5, 0.5))
    assert round(tint.bounding_box()["width"] / cell) == 2


def test_a_one_colour_room_is_reported_ahead_of_a_loose_wall_elsewhere(visit):
    puzzle = read("4x2:d.d:c.3")
    loose_wall = puzzle.board_from_dict({"right": ["#--", "---"], "down": ["----"]})
    tab = visit(addresses.with_marks(formats.play_address(puzzle), loose_wall))
    tab.act("assist", 2)
    assert tab.status == "incomplete"
    tab.drag((3, 2), (3, 1), (4, 1))
    assert tab.status == "invalid"
    expect(tab("#detail")).to_have_text("The area at row 2, column 4 has 0 white and 1 gray cell.")
