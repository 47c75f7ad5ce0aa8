"""Double Choco techniques on particular boards: tempting mistakes, contradictions and limits."""

import pytest

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.techniques import POSITION, SPLITTERS, TECHNIQUES
from kabe_engine.kinds.double_choco.techniques.half_shapes import few_half_shapes
from kabe_engine.logic.propagate import board_of, closure, up_to_tier
from kabe_engine.logic.solve_path import SolvePath
from kabe_engine.logic.technique import Methods
from kabe_rules import NO_CLUE, UNDECIDED, DoubleChoco
from tests.engine.kinds.double_choco.brute_force import all_solutions
from tests.engine.kinds.double_choco.techniques.cases import BY_ID, position_from


def deduced(position, tier=3):
    return board_of(closure(position, up_to_tier(TECHNIQUES, tier), Deadline()))


@pytest.mark.parametrize(
    ("position", "cells"),
    [
        pytest.param(position_from("4x1:d:3", ["-.-"], []), None, id="matching halves may still grow"),
        pytest.param(position_from("8x1:1g:b8"), None, id="a room may be larger than any number"),
        pytest.param(position_from("4x2:a22a.d:f.0"), (1, 2), id="equal numbers may share a room or not"),
        pytest.param(position_from("2x2:b.b:8.4"), (0, 1), id="a colour boundary is no wall"),
        pytest.param(position_from("2x2:b.b:c.0"), (0, 1), id="a patch need not be one half"),
        pytest.param(position_from("4x1:d:6"), None, id="an unmarked edge is no join"),
        pytest.param(position_from("3x2:3b.c:c.8"), None, id="halves need not mirror each other"),
    ],
)
def test_look_alikes_are_not_taken(position, cells):
    """The techniques reach just what all solutions share, which leaves the edge between `cells` open."""
    puzzle = position.puzzle
    shared, *others = all_solutions(puzzle, board_of(position))
    for solution in others:
        shared = shared.shared_with(solution)
    path = SolvePath(position, Methods(TECHNIQUES, SPLITTERS), Deadline())
    assert all(found.method.id != "search" for found in path.rounds(shared))
    assert deduced(path.position) == shared
    assert shared.marks[puzzle.grid.edge_between(*cells)] == UNDECIDED if cells else not others


@pytest.mark.parametrize(
    ("descriptor", "right", "down", "code", "text"),
    [
        (
            "2x2:b.b:c.0",
            ["#", "."],
            [".."],
            "wall-inside-room",
            "The edge right of row 1, column 1 is a wall with the same room on both sides.",
        ),
        (
            "4x1:a12a:3",
            ["-.-"],
            [],
            "wrong-size",
            "The 1 at row 1, column 2 and the 2 at row 1, column 3 share a room.",
        ),
        (
            "4x1:1c:3",
            [".--"],
            [],
            "wrong-size",
            "The room of the 1 at row 1, column 1 has 2 white cells, too many.",
        ),
        (
            "4x1:d:3",
            ["#--"],
            [],
            "field-without-contact",
            "The white cell at row 1, column 1 is cut off from every gray cell.",
        ),
        (
            "4x1:3c:3",
            ["---"],
            [],
            "wrong-size",
            "The 3 at row 1, column 1 needs 3 white cells but can reach only 2.",
        ),
        (
            "4x1:d:5",
            ["..-"],
            [],
            "half-split",
            "The white half of the room at row 1, column 1 cannot be one piece.",
        ),
        (
            "3x1:c:2",
            ["--"],
            [],
            "unbalanced",
            "The board has 2 white cells and 1 gray cell, which cannot pair up.",
        ),
        (
            "4x2:2a1a.d:c.3",
            [".--", "---"],
            ["##--"],
            "half-without-twin",
            "The gray half of the 2 at row 1, column 1 can grow no more, and a twin of that shape fits "
            "beside it only on a different number, such as the 1 at row 1, column 3.",
        ),
        (
            "4x2:3c.d:e.1",
            ["..-", "#--"],
            ["----"],
            "half-without-twin",
            "The gray half of the 3 at row 1, column 1 can grow no more, and no twin of that shape fits in "
            "the white cells beside it.",
        ),
    ],
)
def test_contradictions_say_what_is_wrong(descriptor, right, down, code, text):
    found = position_from(descriptor, right, down).contradiction()
    assert (found.code, str(found.explain().message)) == (code, text)


def test_one_way_out_follows_a_passage_until_it_could_be_a_room():
    position = position_from("8x1:h:1b")
    first = next(BY_ID["one-way-out"].find(position))
    assert position.slots(first.cleared) == [0, 1, 2, 3, 4, 5, 6]
    position = position_from("8x1:h:33")
    first = next(BY_ID["one-way-out"].find(position))
    assert position.slots(first.cleared) == [0, 1, 2]
    assert first.explain().message.arguments["further"] == 2


def two_slabs(side, number):
    """A white left half and a gray right one, with one number in the corner."""
    gray = [cell % side >= side // 2 for cell in range(side * side)]
    return POSITION.start(DoubleChoco(side, side, [number] + [NO_CLUE] * (side * side - 1), gray))


def test_a_half_with_many_shapes_is_not_listed():
    few, many = two_slabs(4, 2), two_slabs(10, 12)
    assert len(few_half_shapes(few, few.block_at(1), 0)) == 1
    assert few_half_shapes(many, many.block_at(1), 0) is None


def test_a_room_of_ten_thousand_cells_is_drawn():
    position = two_slabs(100, 5000)
    assert position.contradiction() is None
    assert position.puzzle.check(deduced(position, tier=2)).status == "solved"


def test_guesses_try_both_marks_on_an_edge_between_each_two_blocks():
    position = position_from("3x2:c.c:c.8", ["--", "--"], ["..-"])
    guesses = [(position.slots(wall), position.slots(join)) for wall, join in position.guesses()]
    slots = [0, 1, 3, 6]  # 2 lies between the same blocks as 0
    assert sorted(guesses) == [([], [slot]) for slot in slots] + [([slot], []) for slot in slots]


def test_an_edge_is_named_by_its_upper_or_left_cell():
    position = position_from("3x2:c.c:c.8")
    assert str(position.slot_name(position.slot_bits([3]))) == "the edge right of row 2, column 2"
    assert str(position.slot_name(position.slot_bits([6]))) == "the edge below row 1, column 3"
    assert [str(position.mark_name(is_filled)) for is_filled in (True, False)] == ["a wall", "joined"]
