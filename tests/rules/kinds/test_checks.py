import itertools
import random

import pytest

from kabe_rules import CLEARED, FILLED, UNDECIDED, BadBoard, Board, DoubleChoco, Nurikabe, parse, read
from tests.rules.cases import CHECK_CASES

ERROR_CODES = {
    *("clue-shaded", "pool", "clues-joined", "island-too-large", "island-too-small"),
    *("island-without-clue", "sea-split"),
    *("unbalanced", "wrong-size", "half-split", "shapes-differ", "wall-inside-room"),
}


@pytest.mark.parametrize("case", CHECK_CASES, ids=lambda case: case[0])
def test_case(case):
    _, text, marks, status, errors, unfinished = case
    parsed = parse(text)
    report = parsed.puzzle.check(parsed.puzzle.board_from_dict(marks) if marks else parsed.board)
    assert [finding.code for finding in report.errors] == errors
    assert [finding.code for finding in report.unfinished] == unfinished
    assert report.status == status


def test_every_error_code_has_a_case():
    assert {code for case in CHECK_CASES for code in case[4]} == ERROR_CODES


def test_report_names_cells_from_zero_and_speaks_from_one():
    parsed = parse("4x2:1*3a.**a*")
    assert parsed.puzzle.check(parsed.board).to_dict()["finished"][1] == {
        "code": "island",
        "message": "The island of the 3 at row 1, column 3 is complete.",
        "cells": [[0, 2], [0, 3], [1, 2]],
    }


def small_puzzles():
    rng = random.Random(7)
    for _ in range(120):
        yield Nurikabe(3, 3, rng.choices([0, 1, 2, 3, 4, -1], [22, 1, 2, 2, 1, 1], k=9))
        width, height = rng.choice([(3, 2), (2, 3), (2, 2), (6, 1)])
        gray = rng.sample([0, 1] * (width * height // 2), width * height)
        yield DoubleChoco(width, height, rng.choices([0, 1, 2, 3, -1], [20, 1, 1, 1, 1], k=len(gray)), gray)


def test_full_boards_are_decided_and_parts_of_solutions_show_no_error():
    rng = random.Random(8)
    solutions = 0
    for puzzle in small_puzzles():
        every_board = list(itertools.product((FILLED, CLEARED), repeat=puzzle.slot_count))
        for marks in rng.sample(every_board, min(len(every_board), 128)):
            status = puzzle.check(Board(marks)).status
            assert status != "incomplete"
            unmarked = Board(UNDECIDED if mark == CLEARED else mark for mark in marks)
            assert (puzzle.check(unmarked).status == "solved") == (status == "solved")
            solutions += status == "solved"
            for _ in range(20 if status == "solved" else 0):
                part = Board(rng.choice((mark, UNDECIDED)) for mark in marks)
                assert puzzle.check(part).errors == []
    assert solutions > 150


@pytest.mark.parametrize(
    ("text", "marks", "message"),
    [
        ("2x2:4c", [], "must be an object"),
        ("2x2:4c", {"right": [".", "."], "down": [".."]}, 'needs "cells"'),
        ("2x2:4c", {"cells": [".."]}, "1 row, 2 expected"),
        ("2x2:4c", {"cells": ["..", "..."]}, 'row 2 of "cells" has 3 items, 2 expected'),
        ("2x2:4c", {"cells": ["..", ".x"]}, '"x" at row 2, column 2'),
        ("2x2:4c", {"cells": ["..", [".", {}]]}, "an object at row 2, column 2"),
        ("2x2:1c:4.4", {"cells": ["..", ".."]}, 'both "right" and "down"'),
        ("2x2:1c:4.4", {"rooms": [[0, 0], [1, True]]}, "true at row 2, column 2"),
    ],
)
def test_bad_boards_name_the_cause(text, marks, message):
    with pytest.raises(BadBoard, match=message):
        read(text).board_from_dict(marks)


def test_a_board_of_another_puzzle_is_refused():
    with pytest.raises(BadBoard, match="6 marks, and this puzzle takes 4"):
        read("2x2:4c").check(read("3x2:2e").start_board())


def test_edges_count_over_rooms_and_only_full_boards_carry_rooms():
    puzzle = read("2x2:1c:4.4")
    full = puzzle.board_from_dict({"right": [".", "."], "down": ["##"], "rooms": [[0, 1], [0, 1]]})
    assert puzzle.board_to_dict(full) == {"right": [".", "."], "down": ["##"], "rooms": [[0, 0], [1, 1]]}
    assert puzzle.board_to_dict(puzzle.start_board()) == {"right": ["-", "-"], "down": ["--"]}
