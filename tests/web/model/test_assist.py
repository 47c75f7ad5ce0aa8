import pytest

from kabe_rules import parse
from kabe_rules.text.message import Message
from kabe_web.model.assist import COUNTS, GUIDED, QUIET, Assist

MIXED = "5x3:1*3_a.**b2.**c"
NOTE = Message("page.nurikabe.finished")


def assist(text, mode, board=None):
    parsed = parse(text)
    marks = parsed.puzzle.board_from_dict(board) if board else parsed.board
    return Assist(parsed.puzzle, parsed.puzzle.check(marks), mode, NOTE)


def findings(text, code=None):
    parsed = parse(text)
    report = parsed.puzzle.check(parsed.board)
    return [finding for finding in report.errors + report.unfinished if code in (None, finding.code)]


def test_mode_0_says_only_whether():
    view = assist(MIXED, QUIET)
    assert view.headline == Message("page.model.assist-quiet", errors=1, numbers=2)
    assert (view.details, view.tints, view.finished, view.faults) == ([], {}, {}, {})


def test_mode_1_counts_and_spreads_colours_as_far_as_marked():
    view = assist(MIXED, COUNTS)
    assert view.headline == Message("page.model.assist-counts", errors=1, numbers=2)
    assert view.tints == {0: [0], 2: [2, 3], 9: [9]}
    assert (view.details, view.finished, view.faults) == ([], {}, {})


def test_mode_2_names_the_rule_and_its_cells_and_what_is_finished():
    view = assist(MIXED, GUIDED)
    assert view.details == [finding.sentence for finding in findings(MIXED, "pool")] != []
    assert (list(view.faults.values()), list(view.finished)) == ([[5, 6, 10, 11]], [0])


def test_mode_2_warns_that_finished_is_not_final():
    assert assist("5x1:1*2b", GUIDED).details == [NOTE]


def test_a_room_has_one_colour_that_follows_its_joins():
    view = assist("4x2:2a2a.c1:a.a", COUNTS, {"right": ["..-", "---"], "down": ["----"]})
    assert view.tints == {0: [0, 1, 2], 7: [7]}


def test_a_one_colour_room_is_reported_ahead_of_a_loose_wall_and_without_the_rest_of_the_board():
    view = assist("4x2:d.d:c.3", GUIDED, {"right": ["#--", "--#"], "down": ["---#"]})
    assert view.headline.arguments["errors"] == 1
    assert [str(detail) for detail in view.details] == [
        "The area at row 2, column 4 has 0 white and 1 gray cell."
    ]
    assert list(view.faults.values()) == [[7]]


@pytest.mark.parametrize(("mode", "count"), [(QUIET, 0), (GUIDED, 1)])
def test_a_board_can_be_open_with_every_number_done(mode, count):
    view = assist("3x1:1*a", mode)
    assert view.headline == Message("page.model.only-numbers-done")
    (unfinished,) = findings("3x1:1*a")
    assert (view.details, unfinished.cells) == ([unfinished.sentence] * count, [2])


def test_many_errors_are_counted_and_a_few_are_spelled_out():
    view = assist("7x2:*******.*******", GUIDED)
    assert view.headline.arguments["errors"] == 6
    pools = [finding.sentence for finding in findings("7x2:*******.*******", "pool")]
    assert view.details == [*pools[:3], Message("page.model.more-findings", count=3)]


@pytest.mark.parametrize(
    ("text", "cells", "message"),
    [
        ("4x2:3b1.d:d.8:6.2:0.0.0.0", [1, 2], "check.double-choco.loose-wall"),
        ("5x2:*a*a2.*2*b", [2, 7], "check.nurikabe.sea-open"),
    ],
)
def test_mode_2_shows_what_spoils_regions_that_look_finished(text, cells, message):
    view = assist(text, GUIDED)
    assert (view.headline.id, [detail.id for detail in view.details]) == ("page.model.obstacle", [message])
    assert set(cells) <= set(view.faults[0])


def test_mode_2_lets_a_wall_be_that_is_still_being_drawn():
    view = assist("4x2:d.d:c.3", GUIDED, {"right": ["#--", "---"], "down": ["----"]})
    assert view.faults == {}
