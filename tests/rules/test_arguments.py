import pytest

from kabe_rules import FILLED, BadBoard, BadPuzzle, Board, DoubleChoco, Game, Nurikabe, read, write
from tests.rules.causes import refusal

PUZZLE = read("3x2:2e")
START = PUZZLE.start_board()

REFUSALS = {
    "text as marks": (lambda: Board("..####"), BadBoard, ("bad-board.marks", {})),
    "unknown mark": (lambda: Board([0, 7]), BadBoard, ("bad-board.marks", {})),
    "rows as marks": (lambda: Board([[0], [1]]), BadBoard, ("bad-board.marks", {})),
    "far slot": (lambda: START.after([(6, FILLED)]), BadBoard, ("bad-board.move", {"last": 5})),
    "negative slot": (lambda: START.after([(-1, FILLED)]), BadBoard, ("bad-board.move", {"last": 5})),
    "one pair as a move": (lambda: START.after((1, FILLED)), BadBoard, ("bad-board.move", {"last": 5})),
    "unknown mark in a game": (
        lambda: Game(PUZZLE).play([(1, "#")]),
        BadBoard,
        ("bad-board.move", {"last": 5}),
    ),
    "object as board": (
        lambda: PUZZLE.check({"cells": ["..#", "###"]}),
        BadBoard,
        ("bad-board.wrong-type", {"value": "value.object"}),
    ),
    "another's board": (
        lambda: PUZZLE.board_to_dict(Board([0])),
        BadBoard,
        ("bad-board.mark-count", {"count": 1, "expected": 6}),
    ),
    "text to write": (
        lambda: write("3x2:2e", "json"),
        BadPuzzle,
        ("bad-puzzle.wrong-type", {"value": "3x2:2e"}),
    ),
    "text to play": (lambda: Game("3x2:2e"), BadPuzzle, ("bad-puzzle.wrong-type", {"value": "3x2:2e"})),
    "bytes to read": (
        lambda: read(b"3x2:2e"),
        BadPuzzle,
        ("format.not-text", {"value": ("value.other", {"type": "bytes"})}),
    ),
    "text as gray": (
        lambda: DoubleChoco(2, 1, [0, 0], ["0", "1"]),
        BadPuzzle,
        ("table.bad-flag", {"name": "gray", "value": "0", "place": (1, 1)}),
    ),
    "text as clue": (
        lambda: Nurikabe(2, 1, ["?", 0]),
        BadPuzzle,
        ("bad-puzzle.clue-argument", {"place": (1, 1), "value": "?", "most": 999999}),
    ),
    "no clues": (
        lambda: Nurikabe(2, 1, None),
        BadPuzzle,
        ("table.not-flat", {"name": "clues", "value": "null"}),
    ),
    "decimal width": (lambda: Nurikabe(3.0, 2, [0] * 6), BadPuzzle, ("size.not-whole", {"value": "3.0"})),
}


@pytest.mark.parametrize(("call", "error", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_argument_gets_our_own_error(call, error, cause):
    assert refusal(error, call) == cause
