import pytest

from kabe_rules import LEVELS, BadField
from kabe_web.features.difficulty.summaries import grade_words, players_level, players_words
from kabe_web.features.new_puzzle.puzzle_spec import USUAL, remembered, side


def counts(*numbers):
    return dict(zip(LEVELS, numbers, strict=True))


def test_the_players_level_is_the_middle_rating():
    assert players_level(counts(0, 0, 0, 0, 0)) == ""
    assert players_level(counts(2, 0, 1, 0, 2)) == "medium"
    assert players_level(counts(0, 1, 0, 1, 0)) == "hard"
    assert players_level(counts(1, 0, 0, 0, 0)) == "beginner"


def test_solves_and_ratings_in_words():
    summary = {"counts": counts(0, 2, 0, 0, 1), "solves": 12, "hinted_solves": 3, "median_seconds": 190.5}
    assert (
        players_words(summary) == "Players say easy (3 ratings). 12 solves, 3 with hints; median time 3:10."
    )
    bare = {"counts": counts(0, 0, 0, 0, 0), "solves": 1, "hinted_solves": 0, "median_seconds": None}
    assert players_words(bare) == "1 solve."
    assert players_words({**bare, "solves": 0}) == "No solves yet."


def test_grades_in_words():
    assert grade_words({"level": "hard", "score": 82.5}) == ("hard", "Graded hard, with a score of 83.")
    assert grade_words({"level": "easy", "score": None}) == ("easy", "Graded easy.")
    assert grade_words({"level": None, "status": "multiple"})[0] == "several solutions"


def test_a_damaged_order_keeps_what_is_sound():
    assert remembered("x") == remembered({"level": "absurd"}) == USUAL
    assert remembered({"width": 7, "height": True, "level": [], "kind": "x"}) == {**USUAL, "width": 7}


@pytest.mark.parametrize("text", ["", "x", "-4", "4.5", "²", "1" * 5000])
def test_a_side_is_a_whole_number(text):
    assert side("width", " 12 ") == 12
    with pytest.raises(BadField, match="the width must be a whole number"):
        side("width", text)
