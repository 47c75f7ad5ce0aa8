"""The examples of the guide, and what each says."""

import pytest

from kabe_engine import solve
from kabe_engine.kinds.nurikabe.techniques import EXAMPLES, POSITION, TECHNIQUES
from kabe_engine.logic.propagate import easiest_matches, position_of
from kabe_engine.teaching.guide import guide, methods_of
from kabe_rules import read

SENTENCES = {
    "clue-one": "The 1 at row 5, column 4 is a whole island, so the sea surrounds it.",
    "between-clues": (
        "The cell at row 3, column 5 is sea: land there would put the 2 at row 2, column 5 and the 2 at row"
        " 4, column 5 on one island."
    ),
    "island-complete": "The island of the 2 at row 5, column 5 is complete, so the sea closes round it.",
    "island-one-exit": (
        "The 2 at row 1, column 5 needs 1 more cell and can only grow downwards, into row 2, column 5."
    ),
    "between-islands": (
        "The cell at row 5, column 2 is sea: land there would join the islands of the 3 at row 5, column 1 "
        "and the 3 at row 5, column 4."
    ),
    "no-pool": "The cell at row 3, column 1 is land: sea there would make a 2x2 pool.",
    "walled-in": "No island can get in to the cell at row 2, column 2, so it is sea.",
    "sea-one-exit": (
        "The sea at row 5, column 2 must join the rest of the sea, and its only way out is upwards, through "
        "row 4, column 2."
    ),
    "stray-one-exit": (
        "The land at row 2, column 5 has no clue yet, and its only way to one is downwards, through row 3, "
        "column 5."
    ),
    "island-corner": (
        "The 2 at row 5, column 1 needs 1 more cell and has 2 to choose from. Both touch the cell at row 4, "
        "column 2, so it will border the finished island and is sea."
    ),
    "too-big-to-join": (
        "The cell at row 4, column 3 is sea: land there would join the 2 at row 5, column 3 to the land "
        "beyond, and 3 cells are too many."
    ),
    "out-of-reach": "No island can stretch as far as the cell at row 3, column 5, so it is sea.",
    "island-fills-space": (
        "The 3 at row 1, column 1 has room for exactly 3 cells. So the cells at row 1, column 2 and row 2, "
        "column 1 are land."
    ),
    "cut-off-from-sea": "Land shuts the sea out of the cell at row 4, column 5, so it is land.",
    "sea-bridge": (
        "The cell at row 2, column 4 is sea: land there would cut the sea at row 2, column 5 off from the "
        "rest."
    ),
    "island-bottleneck": (
        "If the cell at row 2, column 5 were sea, the 3 at row 3, column 5 would have room for only 2 "
        "cells. So that cell is land."
    ),
    "stray-route": (
        "The land at row 3, column 4 can only belong to the 4 at row 5, column 4. Every way there passes "
        "through the cell at row 4, column 4, so it is land."
    ),
    "stray-not-yours": (
        "The 9 at row 6, column 5 has too little room unless it takes the land at row 5, column 4. So the "
        "cell at row 4, column 4 is sea, to keep that land from the 3 at row 3, column 4."
    ),
    "island-squeeze": (
        "If the 4 at row 3, column 3 grew into row 4, column 3, the 3 at row 5, column 4 would have room "
        "for only 2 cells. So that cell is sea."
    ),
    "stray-errand": (
        "Only the 4 at row 3, column 5 can take in the land at row 4, column 3, and then it cannot stretch "
        "to the 3 marked cells. No other island gets there, so they are sea."
    ),
    "pool-rescue": (
        "The 2x2 square in rows 1-2, columns 4-5 needs some land, which can only come from the 4 at row 1, "
        "column 3. Every way there uses the cell at row 1, column 4, so it is land."
    ),
    "pool-errand": (
        "Only the 3 at row 1, column 2 can save the 2x2 square in rows 2-3, columns 1-2 from being a pool, "
        "and then it cannot stretch to the cell at row 1, column 4. No other island gets there, so it is "
        "sea."
    ),
    "two-duties": (
        "Only the 3 at row 1, column 4 can get to the 2x2 square in rows 1-2, columns 5-6, and it is too "
        "small to get to the 2x2 square in rows 1-2, columns 1-2 as well. That is left to the 3 at row 3, "
        "column 2, whose way there needs the cell at row 2, column 2, so it is land."
    ),
    "shared-space": (
        "The 4 at row 1, column 1 and the 4 at row 4, column 1 share a space of 11 cells, and need 8 and "
        "at least "
        "1 more to keep them apart. If the cell at row 4, column 2 were sea, they would have only 8. So that "
        "cell is land."
    ),
}


def position_and_solution(name):
    puzzle = read(EXAMPLES[name].puzzle)
    board = puzzle.board_from_dict(EXAMPLES[name].board)
    solved = solve(puzzle, board)
    assert solved.status == "unique"
    return position_of(POSITION, puzzle, board), position_of(POSITION, puzzle, solved.solution)


def test_the_table_goes_by_tier_and_every_technique_has_an_example():
    tiers = [technique.tier for technique in TECHNIQUES]
    assert tiers == sorted(tiers)
    assert list(EXAMPLES) == [method.id for method in methods_of("nurikabe")]


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.id)
def test_a_technique_is_the_first_to_apply_to_its_example(technique):
    position, solution = position_and_solution(technique.id)
    first, (found, *_) = easiest_matches(position, TECHNIQUES)
    assert first is technique
    assert (found.filled & solution.filled, found.cleared & solution.cleared) == found[:2]
    assert str(found.explain().message) == SENTENCES[technique.id]


def test_only_a_what_if_helps_with_its_example():
    position, _ = position_and_solution("what-if")
    assert easiest_matches(position, TECHNIQUES) is None
    [step] = [entry["step"] for entry in guide("nurikabe") if entry["technique"] == "what-if"]
    assert [link["text"] for link in step["chain"]] == [
        "Suppose that the cell at row 2, column 5 is land.",
        "The cells at row 1, column 5 and row 2, column 4 are sea: land there would join the islands of "
        "the 4 at row 1, column 4 and the 3 at row 3, column 5.",
        "Land cuts the sea at row 1, column 5 off from the rest of the sea.",
    ]
