"""Walkthroughs, on the engine's real replies."""

import pytest

from kabe_engine import explain, solve
from kabe_rules import KINDS, read
from kabe_rules.text.message import Message
from kabe_web.features.walkthrough.walkthrough_cursor import PARTS, WalkthroughCursor
from tests.web.positions import NO_SOLUTION, PUZZLES, SEVERAL_SOLUTIONS, STYLE, grouped_what_if


def concluded(scene):
    """The scene's board with the marks that are drawn over it."""
    return scene.board.after([mark for _, move in scene.annotations.ghosts for mark in move])


def cursor_of(text):
    puzzle = read(text)
    return puzzle, WalkthroughCursor(puzzle, explain(puzzle).to_dict(), STYLE)


@pytest.mark.parametrize("kind", KINDS)
def test_a_walkthrough_leads_from_the_empty_board_to_the_solution_and_highlights_each_change(kind):
    puzzle, cursor = cursor_of(PUZZLES[kind])
    board = cursor.scene().board
    assert (board, cursor.counter(), cursor.can_go_back) == (
        puzzle.start_board(),
        Message("page.walkthrough.start"),
        False,
    )
    while cursor.place < cursor.last - 1:
        cursor.go_on()
        scene = cursor.scene()
        assert scene.board == board != concluded(scene)
        assert scene.annotations.outlines
        board = concluded(scene)
    cursor.go_on()
    assert cursor.scene().board == board
    assert (cursor.scene().board, cursor.counter(), cursor.can_go_on) == (
        solve(puzzle).solution,
        Message("page.walkthrough.end"),
        False,
    )
    cursor.go_to(-5)
    assert cursor.place == 0


@pytest.mark.parametrize("kind", KINDS)
def test_the_parts_of_a_step_add_up_to_it_and_lead_on_to_the_next(kind):
    _, cursor = cursor_of(PUZZLES[kind])
    while not cursor.inside(PARTS):
        assert cursor.can_go_on
        cursor.go_on()
    number, whole = cursor.number, concluded(cursor.scene())
    cursor.open(PARTS)
    assert cursor.counter() == Message(
        "page.walkthrough.inside-step", step=number, opened=PARTS, number=1, count=cursor.last
    )
    assert concluded(cursor.scene()) != whole
    cursor.go_back()
    assert (cursor.opened, cursor.number) == ("", number)
    cursor.open(PARTS)
    cursor.go_to(cursor.last)
    assert concluded(cursor.scene()) == whole
    cursor.go_on()
    assert (cursor.opened, cursor.number) == ("", number + 1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_proof_supposes_the_opposite_breaks_a_rule_and_comes_back_to_its_step(kind):
    puzzle, reply = grouped_what_if(kind)
    cursor = WalkthroughCursor(puzzle, reply, STYLE)
    cursor.go_to(2)
    assert cursor.inside(PARTS) == 2
    conclusion = cursor.scene()
    cursor.go_down()
    ((role, [(slot, mark)]),) = cursor.scene().annotations.ghosts
    assert (role, {mark, concluded(conclusion).marks[slot]}) == ("supposed", {1, 2})
    cursor.go_to(cursor.last)
    assert cursor.scene().annotations.outlines[-1][0] == "fault"
    cursor.go_on()
    assert (cursor.number, cursor.opened, cursor.scene()) == (2, "", conclusion)


def test_a_walkthrough_says_plainly_where_there_is_no_single_solution():
    _, cursor = cursor_of(NO_SOLUTION)
    assert (cursor.scene().title, cursor.can_go_on) == (Message("page.explanation.none"), False)
    assert cursor.scene().annotations.outlines == [("fault", [0, 1])]
    _, cursor = cursor_of(SEVERAL_SOLUTIONS)
    assert cursor.scene().text.arguments["status"] == "multiple"
    cursor.go_to(cursor.last)
    assert str(cursor.scene().board) == "#-#-.-#-#"
    assert cursor.scene().text.id == "page.walkthrough.end-multiple"


def test_a_walkthrough_that_ran_out_of_time_has_its_opening():
    puzzle = read(PUZZLES["nurikabe"])
    steps = explain(puzzle).to_dict()["steps"]
    cursor = WalkthroughCursor(puzzle, {"status": "timeout", "steps": steps[:2]}, STYLE)
    assert cursor.scene().text == Message("page.walkthrough.opening", status="timeout", steps=2)
    cursor.go_to(3)
    assert cursor.scene().title.id == "page.explanation.timeout"
    assert (
        WalkthroughCursor(puzzle, {"status": "timeout", "steps": []}, STYLE).scene().text.id
        == "page.walkthrough.empty-timeout"
    )
