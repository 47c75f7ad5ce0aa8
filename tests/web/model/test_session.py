import json

import pytest

from kabe_rules import CLEARED, FILLED, UNDECIDED, BadBoard, parse, read
from kabe_web.model.clock import Clock, time_text
from kabe_web.model.saved_games import progress, upgraded
from kabe_web.model.session import Session, fingerprint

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


def play(session, move, at=None, earned=True):
    if at is not None:
        session.clock.seconds = at
    session.game.play(move)
    return session.recheck(earned, now=1000 + int(session.clock.seconds))


def restart(session):
    session.restart()
    session.recheck(earned=False)


def undo(session):
    session.game.undo()
    session.recheck(earned=False)


def reloaded(session):
    fresh = Session(session.puzzle)
    fresh.restore(json.loads(json.dumps(session.to_record())))
    assert fresh.to_record() == session.to_record()
    return fresh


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
    session = Session(PUZZLE, parsed.board)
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
    session.restore(upgraded(1, json.loads(json.dumps(FIRST_RELEASE))))
    assert (str(session.game.board), session.game.can_redo) == (".-##--", True)
    assert session.to_record().items() >= FIRST_RELEASE.items()
    assert (session.result_hints, session.is_finished, session.moves.times) == (2, True, [None, None])
    play(session, [(1, CLEARED)], at=70)
    assert reloaded(session).moves.times == [None, 70_000]


def test_a_first_release_record_of_a_second_attempt_is_still_under_way():
    session = Session(PUZZLE)
    session.restore(upgraded(1, FIRST_RELEASE | {"seconds": 4}))
    assert (session.is_finished, session.result) == (False, 60)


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


@pytest.mark.parametrize("text", ["2x2:4c", "2x1:1a:8"])
def test_a_blank_board_that_keeps_the_rules_waits_for_a_move(text):
    session = Session(read(text))
    assert session.puzzle.check(session.game.board).status == "solved"
    assert session.report.status == "incomplete"
    assert play(session, [(session.game.board.marks.index(UNDECIDED), CLEARED)])


def test_a_slip_on_a_solved_board_changes_nothing():
    session = solved_in(90)
    play(session, [(5, UNDECIDED)])
    session = reloaded(session)
    assert not session.note_help()
    assert not play(session, [(5, FILLED)])
    assert (session.result, session.hints, session.is_first_solve) == (90, 0, True)


def test_hints_belong_to_one_attempt_and_the_first_solve_stands():
    session = Session(PUZZLE)
    session.note_help()
    restart(session)
    assert play(session, SOLVING, at=90)
    session.verification = "verified"
    restart(session)
    assert play(session, SOLVING, at=8)
    assert (session.hints, session.is_first_solve) == (0, False)
    first = (session.result, session.result_hints, session.solved_at, session.verification)
    assert first == (90, 1, 1090, "verified")


def test_help_with_one_board_counts_once_across_reloads_and_undoing():
    session = Session(PUZZLE)
    assert session.note_help()
    session = reloaded(session)
    assert not session.note_help()
    play(session, SOLVING[:1])
    assert session.note_help()
    undo(session)
    assert (session.note_help(), session.hints) == (False, 2)


@pytest.mark.parametrize(
    ("copied", "then", "is_copied"),
    [
        (SOLVING[:3], [], True),
        (SOLVING[:3], [restart, undo], True),
        (SOLVING[:3], [undo], False),
        (SOLVING[:3], [restart], False),
        (SOLVING, [undo], True),
        (SOLVING, [restart], True),
    ],
)
def test_a_solve_is_copied_if_it_rests_on_others_marks_or_follows_the_solution(copied, then, is_copied):
    session = Session(PUZZLE)
    play(session, copied, earned=False)
    for step in then:
        step(session)
    session = reloaded(session)
    assert play(session, SOLVING)
    assert reloaded(session).result_copied == is_copied


def test_each_move_has_its_time_and_a_new_move_replaces_those_undone():
    session = Session(PUZZLE)
    for seconds, change in zip((1.5, 4, 9), SOLVING, strict=False):
        play(session, [change], at=seconds)
    undo(session)
    undo(session)
    assert reloaded(session).moves.times == [1500, 4000, 9000]
    play(session, SOLVING[3:], at=20)
    assert session.moves.times == [1500, 20_000]


def test_mending_the_finished_example_or_an_old_filled_in_board_is_a_copied_solve():
    example, old = Session(PUZZLE, parse("3x2:2_*.***").board), Session(PUZZLE)
    old.restore(
        upgraded(1, FIRST_RELEASE | {"result": None, "game": FIRST_RELEASE["game"] | {"position": 2}})
    )
    for session in (example, old):
        play(session, [(5, UNDECIDED)])
        assert play(session, [(5, FILLED)])
        assert session.result_copied
