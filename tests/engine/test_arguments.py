import pytest

from kabe_engine import explain, generate, grade, hint, solve
from kabe_rules import BadBoard, BadField, BadPuzzle, read

PUZZLE = read("3x2:2e")
ORDER = {"kind": "nurikabe", "width": 5, "height": 5, "level": "easy"}


@pytest.mark.parametrize("function", [solve, hint, explain, grade])
def test_text_is_no_puzzle_and_no_time_limit(function):
    with pytest.raises(BadPuzzle, match="must be a Puzzle"):
        function("3x2:2e")
    with pytest.raises(BadField, match="time limit"):
        function(PUZZLE, time_limit="5")


@pytest.mark.parametrize("function", [solve, hint])
def test_an_object_is_no_board(function):
    with pytest.raises(BadBoard, match="board_from_dict"):
        function(PUZZLE, {"cells": ["..#", "###"]})


@pytest.mark.parametrize("near", [(1, 1), -1, 6])
def test_near_is_the_number_of_a_cell(near):
    with pytest.raises(BadField, match="from 0 to 5"):
        hint(PUZZLE, near=near)


@pytest.mark.parametrize("slip", [{"width": 5.0}, {"height": "5"}, {"seed": "1"}, {"progress": True}])
def test_an_order_of_the_wrong_type_is_refused(slip):
    with pytest.raises(BadField):
        generate(**ORDER | slip)
