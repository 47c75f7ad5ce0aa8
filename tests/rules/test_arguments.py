import pytest

from kabe_rules import FILLED, BadBoard, BadPuzzle, Board, DoubleChoco, Game, Nurikabe, read, write

PUZZLE = read("3x2:2e")
START = PUZZLE.start_board()

REFUSALS = {
    "text as marks": (lambda: Board("..####"), BadBoard, "UNDECIDED, FILLED or CLEARED"),
    "unknown mark": (lambda: Board([0, 7]), BadBoard, "UNDECIDED, FILLED or CLEARED"),
    "rows as marks": (lambda: Board([[0], [1]]), BadBoard, "flat list"),
    "far slot": (lambda: START.after([(6, FILLED)]), BadBoard, "from 0 to 5"),
    "negative slot": (lambda: START.after([(-1, FILLED)]), BadBoard, "from 0 to 5"),
    "one pair as a move": (lambda: START.after((1, FILLED)), BadBoard, "pairs"),
    "unknown mark in a game": (lambda: Game(PUZZLE).play([(1, "#")]), BadBoard, "a mark is"),
    "object as board": (lambda: PUZZLE.check({"cells": ["..#", "###"]}), BadBoard, "board_from_dict"),
    "another's board": (
        lambda: PUZZLE.board_to_dict(Board([0])),
        BadBoard,
        "1 mark, and this puzzle takes 6",
    ),
    "text to write": (lambda: write("3x2:2e", "json"), BadPuzzle, "must be a Puzzle"),
    "text to play": (lambda: Game("3x2:2e"), BadPuzzle, "must be a Puzzle"),
    "bytes to read": (lambda: read(b"3x2:2e"), BadPuzzle, "type bytes"),
    "text as gray": (lambda: DoubleChoco(2, 1, [0, 0], ["0", "1"]), BadPuzzle, "takes 0 and 1"),
    "text as clue": (lambda: Nurikabe(2, 1, ["?", 0]), BadPuzzle, "or NO_CLUE or UNKNOWN$"),
    "no clues": (lambda: Nurikabe(2, 1, None), BadPuzzle, "flat list"),
    "decimal width": (lambda: Nurikabe(3.0, 2, [0] * 6), BadPuzzle, "whole numbers, not 3.0"),
}


@pytest.mark.parametrize(("call", "error", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_argument_gets_our_own_error(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
