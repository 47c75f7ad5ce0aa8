"""Walkthroughs, on the engine's real replies."""

import pytest

from kabe_engine import explain, solve
from kabe_rules import KINDS, read
from kabe_rules.text.message import Message
from kabe_web.features.walkthrough.walkthrough_cursor import CHAIN, PARTS, WalkthroughCursor
from tests.web.positions import NO_SOLUTION, PUZZLES, SEVERAL_SOLUTIONS, grouped_what_if


def cursor_of(text):
    puzzle = read(text)
    return puzzle, WalkthroughCursor(puzzle, explain(puzzle).to_dict())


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
        changed = [slot for slot, mark in enumerate(scene.board.marks) if mark != board.marks[slot]]
        assert sorted(scene.slots["conclusion"] + [slot for slot, _ in scene.other_marks]) == changed != []
        parts = cursor.inside(PARTS)
        assert not parts or (scene.new_marks, scene.cells["premise"]) == (parts[0].move, parts[0].because)
        assert scene.cells["premise"]
        board = scene.board
    cursor.go_on()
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
    number, whole = cursor.number, cursor.scene().board
    cursor.open(PARTS)
    assert cursor.counter() == Message(
        "page.walkthrough.inside-step", step=number, opened=PARTS, number=1, count=cursor.last
    )
    assert cursor.scene().board != whole
    cursor.go_back()
    assert (cursor.opened, cursor.number) == ("", number)
    cursor.open(PARTS)
    cursor.go_to(cursor.last)
    assert cursor.scene().board == whole
    cursor.go_on()
    assert (cursor.opened, cursor.number) == ("", number + 1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_chain_supposes_the_opposite_breaks_a_rule_and_comes_back_to_its_step(kind):
    puzzle, reply = grouped_what_if(kind)
    cursor = WalkthroughCursor(puzzle, reply)
    cursor.go_to(2)
    assert len(cursor.inside(PARTS)) == 2
    conclusion = cursor.scene().board
    cursor.open(CHAIN)
    (slot,) = cursor.scene().supposed
    assert {cursor.scene().board.marks[slot], conclusion.marks[slot]} == {1, 2}
    cursor.go_to(cursor.last)
    assert list(cursor.scene().cells) == ["fault"]
    assert len(cursor.scene().supposed) > 1
    cursor.go_on()
    assert (cursor.number, cursor.scene().board, cursor.scene().supposed) == (2, conclusion, [])


def test_a_walkthrough_says_plainly_where_there_is_no_single_solution():
    _, cursor = cursor_of(NO_SOLUTION)
    assert (cursor.scene().text, cursor.can_go_on) == (Message("page.walkthrough.empty-none"), False)
    _, cursor = cursor_of(SEVERAL_SOLUTIONS)
    assert cursor.scene().text.arguments["status"] == "multiple"
    cursor.go_to(cursor.last)
    assert str(cursor.scene().board) == "#-#-.-#-#"
    assert cursor.scene().text.id == "page.walkthrough.end-multiple"


def test_a_walkthrough_that_ran_out_of_time_has_its_opening():
    puzzle = read(PUZZLES["nurikabe"])
    steps = explain(puzzle).to_dict()["steps"]
    cursor = WalkthroughCursor(puzzle, {"status": "timeout", "steps": steps[:2]})
    assert cursor.scene().text == Message("page.walkthrough.opening", status="timeout", steps=2)
    cursor.go_to(3)
    assert cursor.scene().title.id == "page.explanation.timeout"
    assert (
        WalkthroughCursor(puzzle, {"status": "timeout", "steps": []}).scene().text.id
        == "page.walkthrough.empty-timeout"
    )
