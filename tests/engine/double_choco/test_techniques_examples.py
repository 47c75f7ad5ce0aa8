"""The guide's examples of the Double Choco techniques, word for word."""

import pytest

from kabe_engine import solve
from kabe_engine.double_choco.techniques import EXAMPLES, TECHNIQUES
from kabe_engine.guide import guide
from kabe_rules import read

SENTENCES = {
    "different-numbers": (
        "The 3 at row 2, column 3 and the 2 at row 3, column 3 cannot share a room, so a wall parts them."
    ),
    "room-complete": "The room of the 2 at row 1, column 3 has 2 cells of each colour, so walls close it.",
    "half-complete": (
        "The 1 at row 2, column 4 is a whole half by itself, so walls keep other gray cells out."
    ),
    "one-partner": (
        "The gray cell at row 3, column 1 needs a white partner, and can find one only to the right."
    ),
    "inside-link": (
        "No wall can stand inside the room of the 3 at row 2, column 3, so its touching cells are joined."
    ),
    "wall-extends": (
        "A wall already parts the room of the 3 at row 2, column 1 from the room at row 3, column 1, so it "
        "carries on wherever they meet."
    ),
    "one-way-out": "The gray cell at row 3, column 4 is no room by itself, and can grow only upwards.",
    "half-fills-space": (
        "The 4 at row 1, column 2 can reach just 4 white cells, so it takes them all. The white half is "
        "then full, so walls keep the rest of that colour out."
    ),
    "only-twin": (
        "The white half of the 2 at row 2, column 4 is complete, and its gray twin fits in only one place. "
        "That settles the room."
    ),
    "half-one-exit": (
        "The 4 at row 2, column 2 needs 4 white cells, and its half can grow only downwards, into row 3, "
        "column 2."
    ),
    "too-many-to-join": (
        "Together, the 2 at row 2, column 4 and the room at row 3, column 3 would have 3 gray cells, which "
        "is too many. So a wall parts them."
    ),
    "field-too-small": (
        "A room with the white cell at row 1, column 1 and the 3 at row 1, column 2 would need 3 white "
        "cells but could reach only 2. So a wall parts them."
    ),
    "keep-contact": (
        "The white patch at row 1, column 1 is open to gray only at the edge right of row 2, column 2, so "
        "it is a half that meets its twin there."
    ),
    "one-door": (
        "The gray patch at row 1, column 4 can meet white only by way of the white cell at row 2, column 3,"
        " so all of it is in that room."
    ),
    "must-share": (
        "The 4 at row 1, column 4 and the 4 at row 3, column 3 have only 6 gray cells between them, too few"
        " for two halves, so they share one half and each cell that it needs. The gray half is then full, "
        "so walls keep the rest of that colour out."
    ),
    "half-bottleneck": (
        "To make a connected half of 4 gray cells, the 4 at row 3, column 2 must pass through the gray cell"
        " at row 3, column 3."
    ),
    "twin-overlap": (
        "The gray half of the 3 at row 1, column 1 is complete, and its white twin fits in 2 places. Both "
        "take in the white cell at row 2, column 2 and 1 more cell, and share 3 walls."
    ),
    "only-room": "There is only one way to give the 2 at row 3, column 1 two matching halves.",
    "colour-balance": (
        "The area at row 1, column 3 has 2 white cells and 4 gray cells, and its only gap is the edge left "
        "of row 2, column 3. The colours can pair up only if a room crosses there."
    ),
    "room-shapes": (
        "There are 2 ways to give the 2 at row 3, column 1 two matching halves. Both take in the gray cell "
        "at row 3, column 2 and 1 more cell, and share 2 walls."
    ),
    "room-shapes-pruned": (
        "There are 10 ways to give the 3 at row 1, column 2 two matching halves, but 7 of them would cut "
        "cells off from the other colour. The other 3 take in the white cell at row 1, column 3 and 2 more "
        "cells, and share 2 walls."
    ),
    "room-look-ahead": (
        "There are 2 ways to give the 3 at row 2, column 1 two matching halves, but one of them would leave"
        " the 3 at row 2, column 4 without a room. Only one is left."
    ),
    "what-if": (
        "If the edge below row 2, column 3 is joined, a rule breaks after 6 forced steps. So the edge below"
        " row 2, column 3 is a wall."
    ),
}


def test_the_table_rises_in_tier_and_every_row_has_an_example():
    tiers = [technique.tier for technique in TECHNIQUES]
    assert tiers == sorted(tiers)
    assert [technique.id for technique in TECHNIQUES] + ["what-if"] == list(EXAMPLES) == list(SENTENCES)


@pytest.mark.parametrize("name", SENTENCES)
def test_a_technique_is_the_first_to_apply_to_its_example(name):
    [step] = [entry["step"] for entry in guide("double-choco") if entry["technique"] == name]
    assert (step["technique"], step["text"]) == (name, SENTENCES[name])

    puzzle = read(EXAMPLES[name].puzzle)
    certain = solve(puzzle, puzzle.board_from_dict(EXAMPLES[name].board), certain=True).certain
    marks = puzzle.board_from_dict(step["marks"])
    assert marks != puzzle.start_board()
    assert marks.shared_with(certain) == marks
