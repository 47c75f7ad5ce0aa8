import random

import pytest

from kabe_engine.teaching.played_moves import read_moves
from kabe_rules import CLEARED, FILLED, UNDECIDED, read
from kabe_web.features.review.replay import Replay
from kabe_web.model.move_log import MOST_UNDONE
from kabe_web.model.session import Session
from tests.web.games import do, play, reloaded, reply_for, solution_of

PUZZLE = read("3x2:2e")
WRONG = [(1, FILLED), (3, FILLED)]
SOLVING = [(cell, FILLED) for cell in (2, 3, 4, 5)]


@pytest.fixture
def session():
    return Session(PUZZLE)


def moves_of(session, **changes):
    return [move.marks for move in Replay(reloaded(session, **changes)).moves]


def mistakes_of(session):
    moments = reply_for(Replay(reloaded(session)))["moments"]
    return [moment["move"] for moment in moments if moment["type"] == "mistake"]


def test_a_mark_that_is_cycled_through_or_quickly_undone_is_no_mistake(session):
    play(session, [(1, FILLED)], at=5)
    play(session, [(1, CLEARED)], at=5.3)
    play(session, [(2, CLEARED)], at=9)
    do(session, "undo", at=10)
    play(session, [(4, FILLED)], at=15)
    assert (moves_of(session), mistakes_of(session)) == ([{1: CLEARED}, {4: FILLED}], [])


def test_a_drag_that_went_too_far_loses_only_the_mark_that_was_mended(session):
    play(session, [(2, FILLED), (1, FILLED)], at=5)
    play(session, [(1, UNDECIDED)], at=6.5)
    assert moves_of(session) == [{2: FILLED}]


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_mistake_that_stood_and_was_undone_is_still_one(session, is_replaced):
    play(session, [(2, FILLED)], at=1)
    play(session, [(1, FILLED)], at=5)
    do(session, "undo", at=12)
    if is_replaced:
        play(session, [(4, FILLED)], at=13)
    assert moves_of(session)[:3] == [{2: FILLED}, {1: FILLED}, {1: UNDECIDED}]
    assert mistakes_of(session) == [2]


@pytest.mark.parametrize("ending", ["discard_trial", "restart", None])
def test_a_trial_that_was_not_kept_leaves_nothing(session, ending):
    do(session, "start_trial", at=1)
    play(session, WRONG[:1], at=5)
    play(session, WRONG[1:], at=10)
    if ending:
        do(session, ending, at=15)
        play(session, [(4, FILLED)], at=18)
    assert (moves_of(session), mistakes_of(session)) == ([{4: FILLED}] if ending else [], [])


def test_a_kept_trial_is_one_move_of_what_was_kept(session):
    do(session, "start_trial", at=1)
    play(session, [(1, FILLED)], at=3)
    do(session, "undo", at=9)
    play(session, [(2, FILLED)], at=12)
    play(session, [(4, FILLED)], at=16)
    do(session, "keep_trial", at=17)
    assert moves_of(session) == [{2: FILLED, 4: FILLED}]


def test_a_game_from_a_link_starts_with_its_marks(session):
    play(session, [(5, FILLED)], at=3)
    play(session, [(2, FILLED), (5, UNDECIDED)], at=50, earned=False)
    play(session, [(4, FILLED)], at=54)
    replay = Replay(reloaded(session))
    assert str(replay.start) == ".-#---"
    assert replay.request_moves() == [
        {"filled": [2], "seconds": 0},
        {"filled": [4], "seconds": 4},
        {"seconds": 4},
    ]


def test_filling_in_the_solution_is_giving_up(session):
    play(session, [(2, FILLED)], at=3)
    play(session, list(enumerate(solution_of(PUZZLE).marks)), at=80, earned=False)
    replay = Replay(reloaded(session))
    assert (replay.is_solved, len(replay.moves), replay.request_moves()[-1]) == (False, 1, {"seconds": 80})


def test_only_the_last_attempt_is_reviewed(session):
    play(session, SOLVING, at=30)
    session.restart()
    session.recheck(earned=False)
    assert moves_of(session) == [dict(SOLVING)]
    play(session, [(5, FILLED)], at=4)
    assert moves_of(session) == moves_of(session, times=[]) == [{5: FILLED}]


def test_a_game_without_times_drops_only_marks_that_the_next_move_changed(session):
    for move in ([(1, FILLED)], [(1, CLEARED)], [(2, CLEARED)], [(4, FILLED)], [(2, FILLED)]):
        play(session, move, at=0)
    replay = Replay(reloaded(session, times=[], seconds=500))
    assert [move.marks for move in replay.moves] == [{1: CLEARED}, {2: CLEARED}, {4: FILLED}, {2: FILLED}]
    assert [moment["type"] for moment in reply_for(replay)["moments"]] == ["mistake"]


@pytest.mark.parametrize(
    "entry", [7, [], [0], [0, 0, 1, 1, False, "99#"], [0, "a", 1, 1, False, "1#"], [0, 0, 1, 1, False, 5]]
)
def test_a_damaged_undone_move_is_passed_over(session, entry):
    play(session, [(2, FILLED)], at=3)
    assert moves_of(session, undone_moves=[entry]) == [{2: FILLED}]


def test_only_so_many_undone_moves_are_saved(session):
    for number in range(MOST_UNDONE + 20):
        play(session, [(2, FILLED)], at=number)
        do(session, "undo", at=number)
    assert len(session.to_record()["undone_moves"]) == MOST_UNDONE


@pytest.mark.parametrize("seed", range(30))
def test_a_slow_game_is_replayed_through_every_board_that_it_had(seed):
    chance, session = random.Random(seed), Session(read("4x4:9o"))
    boards = [session.game.board]
    for seconds in range(5, 200, 5):
        if chance.random() < 0.4:
            do(session, "undo", seconds)
        else:
            play(session, [(chance.randrange(1, 7), chance.choice([FILLED, CLEARED]))], seconds)
        if session.game.board != boards[-1]:
            boards.append(session.game.board)
    replay = Replay(session)
    counts = chance.sample(range(len(boards)), len(boards))
    assert len(replay.moves) == len(boards) - 1
    assert [replay.board_after(count) for count in counts] == [boards[count] for count in counts]
    assert len(read_moves(session.puzzle, replay.request_moves())) == len(boards) + 1
