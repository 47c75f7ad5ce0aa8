"""What the solver may and may not change in a reading."""

from kabe_server.scanning.choosing import CLOSE, checked
from kabe_server.scanning.readings import CLUES, Alternative, Reading
from tests.server.scanning.pictures import NURIKABE

LAST = NURIKABE.clue_cells[-1]
MISREAD = Reading(NURIKABE, 0).with_changes((Alternative(0, LAST, CLUES, 7),)).puzzle


def test_a_close_reading_with_one_solution_is_taken_and_stays_in_doubt():
    choice = checked([Reading(MISREAD, 0, [Alternative(CLOSE - 1, LAST, CLUES, 1)])])
    assert (choice.reading.puzzle, choice.doubts, choice.verdict) == (NURIKABE, [LAST], "unique")


def test_a_clear_cell_is_never_changed():
    choice = checked([Reading(MISREAD, 0, [Alternative(CLOSE + 1, LAST, CLUES, 1)])])
    assert (choice.reading.puzzle, choice.doubts, choice.verdict) == (MISREAD, [LAST], "none")


def test_one_solution_settles_a_slight_doubt_but_not_a_strong_one():
    alternatives = [Alternative(CLOSE - 1, LAST, CLUES, 7), Alternative(0.5, 0, CLUES, 1)]
    assert checked([Reading(NURIKABE, 0, alternatives)]).doubts == [0]
