"""The guide's examples of the Double Choco techniques, word for word."""

import pytest

from kabe_engine import solve
from kabe_engine.kinds.double_choco.techniques import EXAMPLES, TECHNIQUES
from kabe_engine.teaching.guide import guide, methods_of
from kabe_rules import read

SENTENCES = {
    "different-numbers": (
        "The 3 at row 2, column 3 and the 2 at row 3, column 3 cannot share a room, so a wall parts them."
    ),
    "room-complete": "The room of the 2 at row 1, column 3 has 2 cells of each colour, so walls close it.",
    "half-complete": (
        "The 1 at row 2, column 4 is a whole half by itself, so it is walled off from other gray cells."
    ),
    "one-partner": (
        "The gray cell at row 3, column 1 is a whole half by itself, and can find a white partner only to "
        "the right."
    ),
    "inside-link": (
        "No wall can stand inside the room of the 3 at row 2, column 3, so its touching cells are joined."
    ),
    "wall-extends": (
        "A wall already parts the room of the 3 at row 2, column 1 from the room at row 3, column 1, so it "
        "carries on wherever they meet."
    ),
    "one-way-out": (
        "The gray cell at row 3, column 4 cannot be a room by itself, and can grow only upwards, into row 2,"
        " column 4."
    ),
    "half-fills-space": (
        "The 4 at row 1, column 2 needs 4 white cells and can reach just that many, so it takes them all. "
        "It cannot have row 3, column 4 (too far). "
        "The white half is then complete, so it is walled off from other white cells."
    ),
    "only-twin": (
        "The white half of the 2 at row 2, column 4 is complete, and its gray twin fits beside it in only "
        "one place, which settles the room."
    ),
    "half-one-exit": (
        "The 4 at row 2, column 2 needs 4 white cells, and that half can grow only downwards, into row 3, "
        "column 2."
    ),
    "too-many-to-join": (
        "Together, the 2 at row 2, column 4 and the room at row 3, column 3 would have 3 gray cells, which "
        "is too many. So a wall parts them."
    ),
    "field-too-small": (
        "If the white cell at row 1, column 1 and the 3 at row 1, column 2 shared a room, it would need 3 "
        "white cells but could reach only 2. So a wall parts them."
    ),
    "keep-contact": (
        "The white patch at row 1, column 1 is open to gray only at the edge right of row 2, column 2, so "
        "it is a half that meets its twin there."
    ),
    "one-door": (
        "The gray patch at row 1, column 4 can meet white only in the room of the white cell at row 2, "
        "column 3, so all of it is in that room."
    ),
    "must-share": (
        "The 4 at row 1, column 4 and the 4 at row 3, column 3 draw on the same patch of 6 gray cells, too "
        "few for separate halves, so they share a room, which takes each cell that it needs. The gray half "
        "is then complete, so it is walled off from other gray cells."
    ),
    "half-bottleneck": (
        "To make a connected half of 4 gray cells, the 4 at row 3, column 2 must take in the gray cell at "
        "row 3, column 3. That joins row 3, column 2 to row 3, column 3."
    ),
    "too-small-for-partner": (
        "The gray cell at row 3, column 1 can pair only with the 3 at row 3, column 2, which "
        "needs more than 1 gray cell. So it must grow, and can only go upwards, into row 2, column 1."
    ),
    "colour-balance": (
        "The area at row 1, column 1 has 4 white cells and 2 gray cells, and its only gap is the edge right "
        "of row 2, column 2. The colours can pair up only if a room crosses there, so that edge is joined."
    ),
    "what-if": (
        "Suppose that the edge right of row 2, column 1 is joined. That forces 1 step, and then a rule "
        "breaks. The walled-off area at row 1, column 1 has 1 white cell and 2 gray cells, which cannot "
        "pair up. So the edge right of row 2, column 1 must be a wall."
    ),
    "twin-places": (
        "The half that holds the gray cell at row 1, column 3 can grow no more, and its white twin fits in "
        "just 2 places. Both cases lead to the same result. That gives the 4 marks shown."
    ),
    "half-shapes": (
        "The white half of the room at row 2, column 1 must touch gray, and can take just 2 shapes that do. "
        "One case breaks a rule, which leaves only one. That gives the 2 marks shown."
    ),
    "room-exits": (
        "Suppose that the edge below row 3, column 2 is joined. The gray half of the 4 at row 3, column 3 "
        "needs more cells, and has 2 ways to grow. Both cases lead to a broken rule. "
        "So the edge below row 3, "
        "column 2 must be a wall."
    ),
    "either-way": (
        "Suppose that the edge right of row 1, column 4 is a wall. The edge below row 1, column 3 is either "
        "a wall or joined. Both cases lead to a broken rule. "
        "So the edge right of row 1, column 4 must be joined."
    ),
}


def test_the_table_rises_in_tier_and_every_row_has_an_example():
    tiers = [technique.tier for technique in TECHNIQUES]
    assert tiers == sorted(tiers)
    assert [method.id for method in methods_of("double-choco")] == list(EXAMPLES) == list(SENTENCES)


@pytest.mark.parametrize("name", SENTENCES)
def test_a_technique_is_the_first_to_apply_to_its_example(name):
    [step] = [entry["step"] for entry in guide("double-choco") if entry["technique"] == name]
    assert (step["technique"], step["text"]) == (name, SENTENCES[name])

    puzzle = read(EXAMPLES[name].puzzle)
    certain = solve(puzzle, puzzle.board_from_dict(EXAMPLES[name].board), certain=True).certain
    marks = puzzle.board_from_dict(step["marks"])
    assert marks != puzzle.start_board()
    assert marks.shared_with(certain) == marks
