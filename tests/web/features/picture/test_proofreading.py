from kabe_rules import read
from kabe_web.features.picture.proofreading import Proofreading

PUZZLE = read("3x2:2d1")


def reading_with(doubts=(), cells=None, puzzle=PUZZLE):
    board = cells and {"cells": cells}
    return Proofreading({"puzzle": puzzle.to_dict(), "board": board, "doubts": doubts, "notes": ["Note."]})


def test_each_doubt_is_confirmed_or_mended_in_one_press():
    reading = reading_with([[0, 0], [1, 2]])
    reading.confirm()
    assert (reading.doubts, reading.draft.cell) == ([5], 5)
    reading.key("3", 0)
    assert (reading.doubts, reading.draft.puzzle) == ([], read("3x2:2d3"))


def test_a_key_mends_nothing_until_a_cell_is_selected():
    reading = reading_with()
    assert not reading.key("7", 0)
    reading.select(1)
    assert reading.key("7", 0)
    assert reading.draft.puzzle == read("3x2:27c1")


def test_gray_is_mended_too():
    reading = reading_with([[0, 1]], puzzle=read("2x1:1a:8"))
    reading.key("Space", 0)
    assert (reading.doubts, reading.draft.puzzle.gray) == ([], (1, 1))


def test_the_marks_follow_the_clues():
    reading = reading_with(cells=[".##", "--."])
    reading.key("ArrowRight", 0)
    for name in ("Backspace", "ArrowRight", "4"):
        reading.key(name, 0)
    assert str(reading.board) == "-.#--."


def test_the_servers_notes_go_once_the_puzzle_is_changed():
    reading = reading_with([[0, 0]])
    assert reading.summary()[1:] == ["Note."]
    reading.key("3", 0)
    assert [message.arguments["doubts"] for message in reading.summary()] == [0]
