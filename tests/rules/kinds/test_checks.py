import itertools
import random

import pytest

from kabe_rules import CLEARED, FILLED, UNDECIDED, BadBoard, Board, DoubleChoco, Nurikabe, parse, read
from kabe_rules.kinds.nurikabe.checks import check_board
from kabe_rules.kinds.nurikabe.full_board import is_full_and_solved
from kabe_rules.model.grid import grid_of
from kabe_rules.model.regions import cell_regions
from kabe_rules.text.files import read_templates
from tests.rules.cases import CHECK_CASES
from tests.rules.causes import outline, refusal

ERROR_CODES = {
    *("clue-shaded", "pool", "clues-joined", "island-too-large", "island-too-small"),
    *("island-without-clue", "sea-split"),
    *("unbalanced", "wrong-size", "half-split", "shapes-differ", "wall-inside-room"),
}


# For each message of the checks: a case that gives it, and its arguments there.
SENTENCES = {
    "nurikabe.clue-shaded": ("clue-shaded", {"cell": ("1", (1, 1))}),
    "nurikabe.pool": ("pool", {"cell": (1, 2)}),
    "nurikabe.clues-joined": ("clues-joined", {"first": ("2", (1, 1)), "second": ("2", (1, 3))}),
    "nurikabe.island-too-large": ("island-too-large", {"cell": ("2", (1, 1)), "count": 3}),
    "nurikabe.island-too-small": ("island-too-small", {"cell": ("3", (1, 1)), "count": 2}),
    "nurikabe.island-without-clue": ("island-without-clue", {"cell": (1, 3)}),
    "nurikabe.sea-split": ("sea-split", {"count": 2}),
    "nurikabe.island": ("unknown clue takes any size", {"cell": ("?", (1, 1))}),
    "nurikabe.clue-open": ("empty board", {"cell": ("2", (1, 1))}),
    "nurikabe.area-open": ("unmarked area", {"cell": (1, 3)}),
    "nurikabe.sea-open": ("sea parted by unmarked land", {"count": 2}),
    "double-choco.unbalanced": ("unbalanced", {"cell": (1, 1), "white": 2, "gray": 0}),
    "double-choco.area-too-small": ("area too small", {"cell": ("2", (1, 1)), "needed": 4, "count": 2}),
    "double-choco.clues-differ": (
        "different clues joined",
        {"first": ("1", (1, 1)), "second": ("2", (1, 2))},
    ),
    "double-choco.half-too-large": (
        "too many of a colour",
        {"cell": ("1", (1, 1)), "count": 2, "colour": "white"},
    ),
    "double-choco.half-split": ("half-split", {"colour": "white", "cell": (1, 1)}),
    "double-choco.shapes-differ": ("shapes-differ", {"cell": (1, 1)}),
    "double-choco.wall-inside-room": ("wall-inside-room", {"side": "right", "cell": (1, 1)}),
    "double-choco.room": ("choco solved", {"cell": (1, 1)}),
    "double-choco.clue-open": ("choco empty board", {"cell": ("1", (1, 1))}),
    "double-choco.area-open": ("clueless area", {"cell": (1, 1)}),
    "double-choco.loose-wall": ("dangling wall", {"side": "right", "cell": (1, 1)}),
}


def report_of(case):
    _, text, marks, *_ = case
    parsed = parse(text)
    return parsed.puzzle.check(parsed.puzzle.board_from_dict(marks) if marks else parsed.board)


@pytest.mark.parametrize("name", SENTENCES)
def test_a_finding_names_its_cells_and_counts(name):
    case_name, arguments = SENTENCES[name]
    report = report_of(next(case for case in CHECK_CASES if case[0] == case_name))
    findings = report.errors + report.unfinished + report.finished
    finding = next(finding for finding in findings if finding.sentence.id == f"check.{name}")
    assert outline(finding.sentence)[1] == arguments
    assert finding.message[0].isupper()


def test_every_message_of_the_checks_has_a_case():
    ids = {name for name in read_templates("kabe_rules", "en") if name.startswith("check.")}
    assert ids == {f"check.{name}" for name in SENTENCES}


@pytest.mark.parametrize("case", CHECK_CASES, ids=lambda case: case[0])
def test_case(case):
    *_, status, errors, unfinished = case
    report = report_of(case)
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


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 5), (5, 1), (2, 4), (4, 2), (3, 3)])
def test_the_quick_verdict_on_a_full_nurikabe_agrees_with_the_findings(width, height):
    rng = random.Random(9)
    verdicts = set()
    for marks in [*itertools.product((FILLED, CLEARED), repeat=width * height)] * 3:
        board, clues = Board(marks), [0] * len(marks)
        for island in cell_regions(grid_of(width, height), [mark == CLEARED for mark in marks]):
            clues[rng.choice(island)] = rng.choice([len(island), -1])
        slipped = clues[:]
        slipped[rng.randrange(len(clues))] = rng.randint(-1, 3)
        for puzzle in (Nurikabe(width, height, clues), Nurikabe(width, height, slipped)):
            report = check_board(puzzle, board)
            assert is_full_and_solved(puzzle, board) == (report.status == "solved"), (puzzle.clues, board)
            assert [each.cells for each in puzzle.check(board).finished] == [
                each.cells for each in report.finished
            ]
            verdicts.add(report.status)
    assert verdicts == {"solved", "invalid"}


@pytest.mark.parametrize(
    ("text", "marks", "cause"),
    [
        ("2x2:4c", [], ("bad-board.not-an-object", {"value": "value.list"})),
        ("2x2:4c", {"right": [".", "."], "down": [".."]}, ("format.nurikabe.no-cells", {})),
        ("2x2:4c", {"cells": [".."]}, ("table.row-count", {"name": "cells", "count": 1, "expected": 2})),
        (
            "2x2:4c",
            {"cells": ["..", "..."]},
            ("table.row-length", {"row": 2, "name": "cells", "count": 3, "expected": 2}),
        ),
        (
            "2x2:4c",
            {"cells": ["..", ".x"]},
            ("table.bad-mark", {"name": "cells", "value": "x", "place": (2, 2)}),
        ),
        (
            "2x2:4c",
            {"cells": ["..", [".", {}]]},
            ("table.bad-mark", {"name": "cells", "value": "value.object", "place": (2, 2)}),
        ),
        ("2x2:1c:4.4", {"cells": ["..", ".."]}, ("format.double-choco.no-edges", {})),
        (
            "2x2:1c:4.4",
            {"rooms": [[0, 0], [1, True]]},
            ("format.double-choco.bad-label", {"value": "true", "place": (2, 2)}),
        ),
    ],
)
def test_bad_boards_name_the_cause(text, marks, cause):
    assert refusal(BadBoard, read(text).board_from_dict, marks) == cause


def test_a_board_of_another_puzzle_is_refused():
    cause = ("bad-board.mark-count", {"count": 6, "expected": 4})
    assert refusal(BadBoard, read("2x2:4c").check, read("3x2:2e").start_board()) == cause


def test_edges_count_over_rooms_and_only_full_boards_carry_rooms():
    puzzle = read("2x2:1c:4.4")
    full = puzzle.board_from_dict({"right": [".", "."], "down": ["##"], "rooms": [[0, 1], [0, 1]]})
    assert puzzle.board_to_dict(full) == {"right": [".", "."], "down": ["##"], "rooms": [[0, 0], [1, 1]]}
    assert puzzle.board_to_dict(puzzle.start_board()) == {"right": ["-", "-"], "down": ["--"]}
