import pytest

from kabe_engine import hint
from kabe_engine.teaching.refutation import refute
from kabe_rules import CLEARED, FILLED, KINDS, UNDECIDED, read
from kabe_web.features.review.replay import Replay
from kabe_web.features.review.review import Review
from kabe_web.features.review.timeline import Timeline
from kabe_web.model.session import Session
from tests.web.games import eventful_game, play, reply_for, single_moves, solution_of
from tests.web.positions import PUZZLES, STYLE


def review_of(session):
    timeline = Timeline(Replay(session), shows_times=True)
    timeline.take_reply(reply_for(timeline.replay))
    return Review(timeline, STYLE)


def verbs(review):
    return [verb for _, verb in review.choices()]


def judged(review, move):
    """Try the moment again with this move, and return the paths that the judging asked for."""
    puzzle, asked = review.timeline.replay.puzzle, []

    async def ask(path, data):
        asked.append(path)
        board = puzzle.board_from_dict(data["board"])
        if path == "hint":
            return hint(puzzle, board).to_dict()
        return refute(puzzle, board, data["slot"], FILLED if data["mark"] == "filled" else CLEARED).to_dict()

    review.do("try")
    assert review.retry.play(move)
    judging = review.retry.judge(ask)
    with pytest.raises(StopIteration):  # Nothing in it waits, so it needs no event loop.
        judging.send(None)
    return asked


@pytest.mark.parametrize("kind", KINDS)
def test_the_timeline_stops_at_the_mistake_and_the_pause(kind):
    session = eventful_game(kind)
    review = review_of(session)
    assert review.scene().title.arguments == {"count": 2}
    review.do("next")
    mistake = review.timeline.moment
    ((role, (slot,)),) = review.scene().annotations.highlights
    assert (mistake.type, mistake.count, role) == ("mistake", 2, "fault")
    assert review.scene().board.marks[slot] == FILLED + CLEARED - solution_of(session.puzzle).marks[slot]
    review.do("why")
    assert (review.scene().text, review.scene().board.marks[slot]) == (mistake.step["text"], UNDECIDED)
    review.do("next")
    assert review.scene().text.arguments == {"timed": True, "time": "1:15", "stopped": False}
    review.do("next")
    assert (review.scene().board, verbs(review)) == (session.game.board, ["close", "play"])
    for place in range(review.timeline.last + 1):
        review.go_to(place)
        assert str(review.scene().title)


def test_a_game_with_no_moment_is_called_clean():
    session = Session(read(PUZZLES["nurikabe"]))
    for number, move in enumerate(single_moves(session.puzzle)):
        play(session, move, at=3 * number)
    assert review_of(session).scene().title.id == "page.review.clean"


def test_giving_up_after_a_long_look_shows_the_step_that_was_there():
    session = eventful_game("nurikabe", moves_left=4)
    session.clock.seconds += 200
    review = review_of(session)
    review.do("last")
    review.do("previous")
    assert review.scene().text.arguments == {"timed": True, "time": "3:20", "stopped": True}
    assert review.scene().board == session.game.board


def test_a_wrong_mark_that_came_with_a_link_is_not_laid_on_the_player():
    session = Session(read("3x2:2e"))
    play(session, [(1, FILLED)], at=0, earned=False)
    play(session, [(4, FILLED)], at=3)
    review = review_of(session)
    review.do("next")
    assert review.scene().text.id == "page.review.inherited-text"


def test_a_leap_shows_the_move_and_then_the_easier_step():
    session = Session(read(PUZZLES["nurikabe"]))
    far_ahead = single_moves(session.puzzle)[-6][:1]
    play(session, far_ahead, at=3)
    review = review_of(session)
    review.do("next")
    assert review.timeline.moment.type == "leap"
    assert review.scene().annotations.highlights == [("consequence", [far_ahead[0][0]])]
    review.do("why")
    assert review.scene().board == session.game.start


def test_a_late_reply_leaves_the_reader_at_the_same_move():
    timeline = Timeline(Replay(eventful_game("nurikabe")), shows_times=False)
    timeline.go_to(5)
    board = timeline.scene().board
    timeline.take_reply(reply_for(timeline.replay))
    assert (timeline.scene().board, timeline.position().id) == (board, "page.review.move")


@pytest.mark.parametrize("kind", KINDS)
def test_a_try_is_judged_and_never_touches_the_game(kind):
    session = eventful_game(kind)
    saved, review = session.to_record(), review_of(session)
    review.do("next")
    moment, right = review.timeline.moment, solution_of(session.puzzle).marks
    slot, mark = moment.step_move[0]
    other = next(s for s, m in enumerate(moment.board.marks) if not m and s not in dict(moment.step_move))

    assert (judged(review, [(slot, mark)]), review.retry.verdict) == ([], "found")
    assert (judged(review, [(slot, FILLED + CLEARED - mark)]), review.retry.verdict) == ([], "wrong")
    assert (judged(review, [(other, right[other])]), review.retry.verdict) == (["hint"], "also-right")
    assert judged(review, [(other, FILLED + CLEARED - right[other])]) == ["hint", "refute"]
    assert (review.retry.verdict, verbs(review)) == ("wrong", ["why", "try"])
    assert not review.retry.play([(next(s for s, m in enumerate(moment.board.marks) if m), UNDECIDED)])
    review.do("why")
    assert other in [slot for _, slots in review.scene().annotations.highlights for slot in slots]
    assert session.to_record() == saved
