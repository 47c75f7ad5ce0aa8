import pytest

from kabe_rules import parse
from kabe_web.model.assist import COUNTS, GUIDED, QUIET, Assist

MIXED = "5x3:1*3_a.**b2.**c"


def assist(text, mode, board=None):
    parsed = parse(text)
    marks = parsed.puzzle.board_from_dict(board) if board else parsed.board
    return Assist(parsed.puzzle, parsed.puzzle.check(marks), mode, "islands")


def test_mode_0_says_only_whether():
    view = assist(MIXED, QUIET)
    assert view.headline == "There are errors. Some numbers are unfinished."
    assert (view.detail, view.tints, view.finished, view.faults) == ("", {}, {}, {})


def test_mode_1_counts_and_spreads_colours_as_far_as_marked():
    view = assist(MIXED, COUNTS)
    assert view.headline == "1 error. 2 unfinished numbers."
    assert view.tints == {0: [0], 2: [2, 3], 9: [9]}
    assert (view.detail, view.finished, view.faults) == ("", {}, {})


def test_mode_2_names_the_rule_and_its_cells_and_what_is_finished():
    view = assist(MIXED, GUIDED)
    assert view.detail == "Four black cells make a pool at row 2, column 1."
    assert (list(view.faults.values()), list(view.finished)) == ([[5, 6, 10, 11]], [0])


def test_mode_2_warns_that_finished_is_not_final():
    assert "may not be in the final solution" in assist("5x1:1*2b", GUIDED).detail


def test_a_room_has_one_colour_that_follows_its_joins():
    view = assist("4x2:2a2a.c1:a.a", COUNTS, {"right": ["..-", "---"], "down": ["----"]})
    assert view.tints == {0: [0, 1, 2], 7: [7]}


def test_a_one_colour_room_is_reported_ahead_of_a_loose_wall_and_without_the_rest_of_the_board():
    view = assist("4x2:d.d:c.3", GUIDED, {"right": ["#--", "--#"], "down": ["---#"]})
    assert view.headline.startswith("1 error.")
    assert view.detail == "The area at row 2, column 4 has 0 white and 1 gray cell."
    assert list(view.faults.values()) == [[7]]


@pytest.mark.parametrize(("mode", "detail"), [(QUIET, ""), (GUIDED, "The unmarked area at row 1, column 3")])
def test_a_board_can_be_open_with_every_number_done(mode, detail):
    view = assist("3x1:1*a", mode)
    assert view.headline == "No errors. The numbers are done, but not the board."
    assert view.detail.startswith(detail)


def test_many_errors_are_counted_and_a_few_are_spelled_out():
    view = assist("7x2:*******.*******", GUIDED)
    assert view.headline.startswith("6 errors.")
    assert (view.detail.count("pool"), view.detail.endswith("And 3 more.")) == (3, True)
