import json

import pytest

from kabe_rules import FILLED, BadBoard, parse, read
from kabe_web.model.clock import Clock, time_text
from kabe_web.model.session import Session, fingerprint, progress

PUZZLE = read("3x2:2e")
SOLVING = [(cell, FILLED) for cell in (2, 3, 4, 5)]
FIRST_RELEASE = {
    "puzzle": fingerprint(PUZZLE),
    "game": {"start": ".-----", "moves": "2# 3#,4# 5#", "position": 1, "trial": None},
    "started": True,
    "seconds": 61.5,
    "hints": 2,
    "result": 60,
    "verification": "verified",
}


def solved_in(seconds):
    session = Session(PUZZLE)
    session.clock.seconds = seconds
    session.game.play(SOLVING)
    assert session.recheck(earned=True)
    return session


def test_the_clock_counts_only_while_it_runs():
    clock = Clock()
    for now, running in [(100, True), (103, False), (500, False), (600, True), (602, True)]:
        clock.tick(now, running)
    assert clock.seconds == 5


def test_times_as_people_write_them():
    assert [time_text(s) for s in (7.9, 754, 3723)] == ["0:07", "12:34", "1:02:03"]


def test_saves_keep_their_names_and_fingerprints():
    assert Session(PUZZLE).name == "game:nurikabe/~58819725523"
    assert Session(PUZZLE, entry={"code": "12", "level": "easy"}).name == "game:nurikabe/12"
    others = ["2x3:2e", "3x2:a2d", "3x2:2e:0.0", "3x2:2e:8.0"]
    assert len({fingerprint(PUZZLE), *[fingerprint(read(text)) for text in others]}) == 5


def test_a_solve_happens_once_and_ends_a_trial():
    session = Session(PUZZLE)
    session.game.start_trial()
    session.game.play(SOLVING)
    assert session.recheck(earned=True)
    assert not session.game.in_trial
    session.game.play([(1, 2)])
    assert not session.recheck(earned=True)


def test_a_board_that_came_solved_is_no_achievement():
    parsed = parse("3x2:2_*.***")
    for session in (Session(PUZZLE, parsed.board), Session(read("2x2:4c"))):
        assert session.is_solved
        assert (session.recheck(earned=True), session.result) == (False, None)
    linked = Session(PUZZLE)
    linked.game.jump_to(parsed.board)
    assert (linked.recheck(earned=False), linked.is_solved, linked.result) == (False, True, None)


def test_a_second_go_has_its_own_time_and_undoing_it_brings_the_first_back():
    session = solved_in(90)
    session.restart()
    session.recheck(earned=False)
    assert session.clock.seconds == 0
    session.game.undo()
    assert (session.recheck(earned=False), session.clock.seconds, session.result) == (False, 90, 90)


def test_progress():
    session = Session(PUZZLE)
    assert [progress(record) for record in (None, "junk", session.to_record())] == ["", "", ""]
    session.game.play(SOLVING[:1])
    assert [progress(each.to_record()) for each in (session, solved_in(0))] == ["started", "solved"]


def test_a_record_of_the_first_release_is_read_whole():
    session = Session(PUZZLE)
    session.restore(json.loads(json.dumps(FIRST_RELEASE)))
    assert (str(session.game.board), session.game.can_redo) == (".-##--", True)
    assert session.to_record() == FIRST_RELEASE


@pytest.mark.parametrize("record", [[], {}, FIRST_RELEASE | {"puzzle": "1"}, FIRST_RELEASE | {"game": 7}])
def test_a_useless_record_changes_nothing(record):
    session = solved_in(5)
    before = session.to_record()
    with pytest.raises(BadBoard):
        session.restore(record)
    assert session.to_record() == before


def test_damaged_details_do_not_cost_the_game():
    session = Session(PUZZLE)
    session.restore(FIRST_RELEASE | {"seconds": "long", "hints": -3, "result": 1e300, "verification": {}})
    assert (str(session.game.board), session.clock.seconds, session.hints) == (".-##--", 0, 0)
    assert (session.result, session.verification) == (30 * 24 * 3600, "")
