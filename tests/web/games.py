"""Playing a session as the page does, for the tests of reviews."""

import json

from kabe_engine import explain, solve
from kabe_engine.teaching.review import review
from kabe_rules import CLEARED, FILLED, read
from kabe_rules.drawing.steps import move_of
from kabe_web.model.session import Session
from tests.web.positions import PUZZLES


def play(session, move, at, earned=True):
    session.clock.seconds = at
    session.game.play(move)
    session.recheck(earned)


def do(session, command, at):
    """Run a method of the game's, such as undo."""
    session.clock.seconds = at
    getattr(session.game, command)()
    session.recheck(earned=False)


def reloaded(session, **changes):
    fresh = Session(session.puzzle)
    fresh.restore(json.loads(json.dumps(session.to_record())) | changes)
    return fresh


def single_moves(puzzle):
    steps = explain(puzzle).to_dict()["steps"]
    return [move_of(puzzle, part) for step in steps for part in step["parts"] or [step]]


def eventful_game(kind, moves_left=0):
    """A game that follows the walkthrough, but for an undone mistake after 2 moves and a pause after 4."""
    session = Session(read(PUZZLES[kind]))
    moves = single_moves(session.puzzle)
    for number, move in enumerate(moves[: len(moves) - moves_left]):
        if number == 2:
            slot, mark = move[0]
            play(session, [(slot, FILLED + CLEARED - mark)], session.clock.seconds + 3)
            do(session, "undo", session.clock.seconds + 5)
        play(session, move, session.clock.seconds + (75 if number == 4 else 3))
    return reloaded(session)


def reply_for(replay):
    return review(replay.puzzle, replay.request_moves()).to_dict()


def solution_of(puzzle):
    return solve(puzzle).solution
