"""The editor without a browser."""

import pytest

from kabe_engine import explain, grade, solve
from kabe_rules import UNKNOWN, DoubleChoco, KabeError, Nurikabe, read
from kabe_rules.kinds.registry import PUZZLE_TYPES
from kabe_rules.model.symmetry import MIRROR, QUARTER_TURN
from kabe_rules.text.message import Message
from kabe_web.board.controls import FINGER, LEFT, RIGHT
from kabe_web.features.editor.brush import brush_at
from kabe_web.features.editor.deletions import Deletions
from kabe_web.features.editor.draft import CLUES, Draft, blank, is_blank
from kabe_web.features.editor.verdict import find_verdict
from tests.web.positions import NO_SOLUTION, PUZZLES, SEVERAL_SOLUTIONS


def typed(keys, puzzle_type=Nurikabe, side=4):
    draft = Draft(blank(puzzle_type, side, side))
    for key in keys.split():
        assert draft.key(key), key
    return draft


@pytest.mark.parametrize("puzzle_type", PUZZLE_TYPES)
@pytest.mark.parametrize(
    ("keys", "clue"),
    [
        ("7", 7),
        ("4 0", 40),
        ("4 0 2", 2),
        ("4 Enter 2", 2),
        ("4 ArrowLeft 2", 2),
        ("4 ?", UNKNOWN),
        ("? 3", 3),
        ("4 2 Backspace", 0),
        ("4 Enter 0", 0),
        ("0 5", 5),
    ],
)
def test_typing(puzzle_type, keys, clue):
    assert typed(keys, puzzle_type).puzzle.clues[0] == clue


def test_a_large_board_takes_three_digits():
    assert typed("1 2 0", side=11).puzzle.clues[0] == 120


@pytest.mark.parametrize(("keys", "before"), [("4 2", 0), ("4 Enter 4 2", 4), ("7 Enter 4 2", 7)])
def test_a_number_is_one_step_of_the_history(keys, before):
    draft = typed(keys)
    draft.undo()
    assert (draft.puzzle.clues[0], draft.can_undo) == (before, bool(before))
    draft.redo()
    assert (draft.puzzle.clues[0], draft.can_redo) == (42, False)


def test_keys_paint_flags_where_the_kind_has_any():
    draft = typed("Space Shift+ArrowRight Shift+ArrowDown 2", DoubleChoco, 2)
    assert draft.puzzle.gray == (1, 1, 0, 1)
    assert str(draft.describe_cursor()) == "Row 2, column 2: number 2, gray."
    draft = typed("Shift+ArrowRight")
    assert (draft.key("Space"), draft.key("X"), is_blank(draft.puzzle)) == (False, False, True)
    assert str(draft.describe_cursor()) == "Row 1, column 2: no number."


def test_a_drag_gives_each_cell_what_the_first_became():
    puzzle = DoubleChoco(4, 1, [0] * 4, [0, 1, 0, 0])
    brush = brush_at(puzzle, 0.5, 0.5, FINGER, 1)
    brush.drag(9, 0.5)
    assert brush.marks == dict.fromkeys(range(4), 1)
    assert brush_at(puzzle, 1.5, 0.5, RIGHT, CLUES).marks == {1: 0}
    assert brush_at(puzzle, 1.5, 0.5, LEFT, CLUES).marks == {}
    assert brush_at(blank(Nurikabe, 2, 2), 0.5, 0.5, RIGHT, CLUES).marks == {}
    assert brush_at(puzzle, -1, 0.5, LEFT, 1) is None


def test_resizing_keeps_the_top_left_and_can_be_undone():
    puzzle = DoubleChoco(2, 2, [1, 2, 3, 4], [0, 1, 1, 0])
    draft = Draft(puzzle)
    draft.select(3)
    draft.resize(3, 1)
    assert (draft.puzzle, draft.cell) == (DoubleChoco(3, 1, [1, 2, 0], [0, 1, 0]), 1)
    for size in ((0, 3), (201, 1), (150, 150)):
        with pytest.raises(KabeError):
            draft.resize(*size)
    draft.undo()
    assert (draft.puzzle, draft.cell, draft.can_undo) == (puzzle, 3, False)


def test_the_cursor_turns_and_mirrors_with_the_board():
    draft = Draft(Nurikabe(3, 2, [5, 0, 0, 0, 0, 0]))
    draft.transform(QUARTER_TURN)
    assert (draft.puzzle, draft.cell) == (Nurikabe(2, 3, [0, 5, 0, 0, 0, 0]), 1)
    draft.transform(MIRROR)
    assert (draft.puzzle.clues[0], draft.cell) == (5, 0)


def verdicts_on(text, change=lambda reply: reply):
    puzzle, shown = read(text), []

    async def ask(path, data):
        others = {"grade": grade, "explain": explain}
        result = others[path](puzzle) if path in others else solve(puzzle, certain=data.get("certain", False))
        return change(result.to_dict())

    # Nothing here really waits, and the browser tests' event loop may be running in this thread.
    with pytest.raises(StopIteration):
        find_verdict(puzzle, ask, shown.append).send(None)
    return shown


@pytest.mark.parametrize("text", PUZZLES.values())
def test_a_unique_draft_gets_its_solution_and_then_its_level(text):
    first, last = verdicts_on(text)
    assert (first.status, first.board) == ("unique", solve(read(text)).solution)
    assert last.detail.arguments["level"].id == f"page.level.{grade(read(text)).level}"


def test_the_loose_cells_are_those_that_the_solutions_do_not_share():
    assert verdicts_on(SEVERAL_SOLUTIONS)[-1].cells == {"loose": [1, 3, 5, 7]}
    assert verdicts_on("3x2:f:0.e")[-1].cells == {"loose": [0, 1, 2, 3, 4, 5]}
    unproved = verdicts_on(SEVERAL_SOLUTIONS, lambda reply: {**reply, "certain": None})[-1]
    assert (len(unproved.cells["loose"]), unproved.board) == (2, None)


def test_no_solution_names_the_broken_rule_and_a_time_out_claims_nothing():
    first, last = verdicts_on("2x2:1b1")
    assert (first.status, last.status, last.cells, str(last.board)) == (
        "none",
        "none",
        {"fault": [1]},
        ".##.",
    )
    (verdict,) = verdicts_on(SEVERAL_SOLUTIONS, lambda reply: {**reply, "status": "timeout"})
    assert (verdict.status, verdict.board) == ("timeout", None)


@pytest.mark.parametrize(("pause", "clue"), [(0.5, 54), (2, 4)])
def test_a_pause_ends_a_number(pause, clue):
    draft = typed("")
    draft.key("5", seconds=100)
    draft.key("4", seconds=100 + pause)
    assert draft.puzzle.clues[0] == clue


def test_shrinking_says_what_it_cut_off():
    draft = Draft(DoubleChoco(4, 1, [1, 2, 0, 0], [0, 0, 1, 0]))
    assert draft.resize(3, 1) is None
    assert draft.resize(2, 1).id == "page.editor.flags-cut"
    notice = draft.resize(1, 5)
    assert (notice.id, notice.arguments) == ("page.editor.numbers-cut", {"count": 1})


def test_a_deletion_is_undone_after_later_edits_and_before_earlier_ones():
    drafts = {"deleted": typed("1"), "other": typed("2")}
    deletions = Deletions(drafts)
    assert not deletions.is_due("other")
    deletions.add("deleted")
    drafts["opened later"] = typed("")
    drafts["other"].key("?")
    assert (deletions.is_due("other"), deletions.is_due("opened later")) == (False, True)
    drafts["other"].undo()
    assert deletions.is_due("other")
    assert (deletions.take_last(), deletions.is_due("other")) == ("deleted", False)


@pytest.mark.parametrize("text", [PUZZLES["nurikabe"], SEVERAL_SOLUTIONS, NO_SOLUTION])
def test_a_failed_second_request_leaves_the_verdict(text):
    first = verdicts_on(text)[0]
    left = first.cut_short(Message("page.platform.offline"))
    assert (left.status, left.headline, left.board) == (first.status, first.headline, first.board)
    assert (first.can_retry, left.can_retry) == (False, True)
