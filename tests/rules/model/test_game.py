import json
import random

import pytest

from kabe_rules import CLEARED, FILLED, UNDECIDED, BadBoard, read
from kabe_rules.model.game import Game

PUZZLE = read("3x2:2e")


def played(*moves):
    game = Game(PUZZLE)
    for move in moves:
        game.play(move)
    return game


def test_a_move_of_many_marks_is_one_step():
    game = played([(1, CLEARED)], [(2, FILLED), (5, FILLED)])
    assert str(game.board) == "..#--#"
    assert game.undo()
    assert str(game.board) == "..----"
    assert game.redo()
    assert str(game.board) == "..#--#"
    assert not game.redo()


def test_a_move_that_changes_nothing_is_no_step_and_keeps_redo():
    game = played([(1, FILLED)])
    game.undo()
    assert not game.play([(1, UNDECIDED)])
    assert not game.play([(0, FILLED)]), "a clue cannot change"
    assert not game.play([(1, FILLED), (1, UNDECIDED)])
    assert (game.can_undo, game.can_redo) == (False, True)


def test_a_new_move_ends_what_could_be_redone():
    game = played([(1, FILLED)], [(2, FILLED)])
    game.undo()
    game.play([(3, CLEARED)])
    assert not game.can_redo
    assert str(game.board) == ".#-.--"


def test_restart_clears_even_the_marks_that_came_with_the_puzzle_and_can_be_undone():
    finished = PUZZLE.board_from_dict({"cells": ["..#", "###"]})
    game = Game(PUZZLE, finished)
    assert not game.can_undo
    assert game.restart()
    assert game.board == PUZZLE.start_board()
    game.undo()
    assert game.board == finished


def test_a_trial_knows_which_marks_are_its_own():
    game = played([(1, FILLED), (2, FILLED)])
    game.start_trial()
    for move in ([(1, CLEARED)], [(2, CLEARED), (4, FILLED)], [(2, FILLED)]):
        game.play(move)
    assert game.trial_slots() == [1, 4]
    game.keep_trial()
    assert (str(game.board), game.trial_slots()) == ("..#-#-", [])


def test_undo_stops_at_a_trial_and_discard_takes_all_of_it_back():
    game = played([(1, FILLED)])
    game.start_trial()
    assert not game.undo()
    game.play([(2, FILLED)])
    game.play([(1, CLEARED)])
    game.discard_trial()
    assert (str(game.board), game.in_trial, game.can_undo) == (".#----", False, True)
    game.redo()
    assert str(game.board) == ".##---"


def test_discard_outside_a_trial_does_nothing():
    game = played([(1, FILLED)])
    game.discard_trial()
    assert str(game.board) == ".#----"


@pytest.mark.parametrize("seed", range(20))
def test_a_saved_game_behaves_as_the_original(seed):
    rng = random.Random(seed)
    game = Game(PUZZLE)
    for _ in range(40):
        move = [(rng.randrange(6), rng.randrange(3)) for _ in range(rng.randint(1, 3))]
        step = rng.choice(["play"] * 5 + ["undo", "undo", "redo", "restart", "start_trial", "discard_trial"])
        copy = Game.from_dict(PUZZLE, json.loads(json.dumps(game.to_dict())))
        for each in (game, copy):
            getattr(each, step)(*[move] * (step == "play"))
        assert (copy.board, copy.trial_slots(), copy.to_dict()) == (
            game.board,
            game.trial_slots(),
            game.to_dict(),
        )


SAVED = {"start": ".-----", "moves": "1# 2#,1.", "position": 1, "trial": 1}


def test_the_saved_form_stays_readable():
    game = Game.from_dict(PUZZLE, SAVED)
    assert (str(game.board), game.in_trial, game.to_dict()) == (".##---", True, SAVED)


@pytest.mark.parametrize(
    "damage",
    [
        {"start": "--"},
        {"start": ".----x"},
        {"start": None},
        {"moves": "6#"},
        {"moves": "-1#"},
        {"moves": "1#,,2#"},
        {"moves": "1"},
        {"moves": "9" * 5000 + "#"},
        {"moves": ["1#"]},
        {"position": 3},
        {"position": "1"},
        {"trial": 2},
        {"trial": -1},
    ],
)
def test_a_damaged_game_is_refused(damage):
    with pytest.raises(BadBoard):
        Game.from_dict(PUZZLE, SAVED | damage)


def test_undoing_a_restart_returns_to_the_trial_that_it_ended():
    puzzle = read("5x1:d3")
    game = Game(puzzle)
    game.play([(0, FILLED)])
    game.start_trial()
    game.play([(2, FILLED)])
    game.restart()
    game = Game.from_dict(puzzle, game.to_dict())
    assert (game.in_trial, game.undo(), game.trial_slots()) == (False, True, [2])
    assert (game.redo(), game.in_trial) == (True, False)
    game.undo()
    game.keep_trial()
    game.play([(1, FILLED)])
    assert (game.undo(), game.in_trial) == (True, False)


@pytest.mark.parametrize("ended", [1, [1], [[0]], [[0, 1]], [[5, 0]], [["0", 0]]])
def test_a_damaged_list_of_ended_trials_is_refused(ended):
    game = Game(read("5x1:d3"))
    game.play([(0, FILLED)])
    with pytest.raises(BadBoard):
        Game.from_dict(game.puzzle, {**game.to_dict(), "ended_trials": ended})
