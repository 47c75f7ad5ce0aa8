"""The hint panel's stages, on the engine's real replies."""

import pytest

from kabe_engine import hint, solve
from kabe_rules import CLEARED, FILLED, KINDS, UNDECIDED, Game, read
from kabe_web.features.hints.hint_stages import (
    check_advice,
    hint_advice,
    last_touched,
    rewind,
    solution_advice,
)
from tests.web.positions import NO_SOLUTION, PUZZLES, SEVERAL_SOLUTIONS, what_if


def advice_on(puzzle, board):
    return hint_advice(puzzle, board, hint(puzzle, board).to_dict())


def verbs(advice):
    return [verb for _, verb in advice.choices]


def right_and_wrong(puzzle):
    """The solution, and a right and a wrong mark for each slot that the player decides."""
    solution, start = solve(puzzle).solution, puzzle.start_board()
    right = [(slot, mark) for slot, mark in enumerate(solution.marks) if start.marks[slot] == UNDECIDED]
    return solution, right, [(slot, FILLED + CLEARED - mark) for slot, mark in right]


@pytest.mark.parametrize("kind", KINDS)
def test_hints_alone_solve_a_puzzle_and_each_hides_its_conclusion_at_first(kind):
    puzzle = read(PUZZLES[kind])
    board = puzzle.start_board()
    while (advice := advice_on(puzzle, board)).helps:
        assert advice.scene.cells["premise"]
        assert (advice.scene.slots, advice.scene.fresh, verbs(advice)) == ({}, [], ["on"])
        advice.turn("on")
        assert (advice.scene.fresh, verbs(advice)) == (advice.move, ["apply"])
        assert {board.marks[slot] for slot, _ in advice.move} == {UNDECIDED}
        board = board.after(advice.move)
        assert advice.on_board(board).scene.title == "Done"
    assert (advice.scene.title, puzzle.check(board).status) == ("Solved", "solved")


def test_a_hint_stays_while_the_player_makes_its_marks_and_no_others():
    puzzle = read(PUZZLES["nurikabe"])
    board = puzzle.start_board()
    advice = advice_on(puzzle, board)
    assert len(advice.move) > 1
    assert advice.on_board(board.after(advice.move[:1])) is advice
    assert advice.on_board(board.after([(30, FILLED)])) is None


@pytest.mark.parametrize("kind", KINDS)
def test_a_chain_is_walked_both_ways_and_ends_at_its_conclusion(kind):
    puzzle, board, step = what_if(kind)
    advice = advice_on(puzzle, board)
    advice.turn("on")
    assert verbs(advice) == ["apply", "on"]
    for link in step["chain"]:
        advice.turn("on")
        assert advice.scene.text == link["text"]
        assert advice.scene.supposed
    advice.turn("back")
    assert advice.scene.text == step["chain"][-2]["text"]
    advice.turn("on")
    advice.turn("on")
    assert (advice.scene.text, advice.scene.board) == (step["text"], None)


@pytest.mark.parametrize("kind", KINDS)
def test_a_mistake_is_shown_only_on_request_and_until_it_is_mended(kind):
    puzzle = read(PUZZLES[kind])
    _, right, wrong = right_and_wrong(puzzle)
    board = puzzle.start_board().after(right[:3] + wrong[3:8])
    advice = advice_on(puzzle, board)
    assert (advice.scene.slots, verbs(advice)) == ({}, ["on", "rewind"])
    assert "row" not in advice.scene.text
    advice.turn("on")
    assert advice.scene.slots == {"wrong": [slot for slot, _ in wrong[3:8]]}
    assert "and 2 more" in advice.scene.text
    board = board.after(right[3:7])
    assert advice.on_board(board).scene.title == "1 wrong mark"
    assert advice.move == [(wrong[7][0], UNDECIDED)]
    assert advice.on_board(board.after(advice.move)).scene.title == "Mended"


@pytest.mark.parametrize("kind", KINDS)
def test_going_back_passes_a_mistake_that_was_mended_later_and_the_start_of_a_trial(kind):
    puzzle = read(PUZZLES[kind])
    solution, right, wrong = right_and_wrong(puzzle)
    game = Game(puzzle)
    game.play(right[:2])
    sound = game.board
    game.play([wrong[2]])
    game.play([wrong[3]])
    game.start_trial()
    game.play([right[2]])
    assert (rewind(game, solution), game.board, game.in_trial, game.can_redo) == (3, sound, False, True)


def test_a_hint_is_asked_for_near_the_last_mark():
    game = Game(read(PUZZLES["nurikabe"]))
    assert last_touched(game) is None
    game.play([(1, FILLED), (23, FILLED)])
    assert last_touched(game) == [3, 2]


def test_puzzles_without_one_solution_and_time_outs_are_named_and_cost_no_hint():
    none, several = read(NO_SOLUTION), read(SEVERAL_SOLUTIONS)
    timeout = {"status": "timeout", "solution": None}
    said = [
        advice_on(none, none.start_board()),
        solution_advice(none, solve(none).to_dict()),
        advice_on(several, solve(several, certain=True).certain),
        hint_advice(several, several.start_board(), timeout),
        check_advice(timeout),
    ]
    titles = ["No solution", "No solution", "Several solutions", "Out of time", "Out of time"]
    assert [(advice.scene.title, advice.helps) for advice in said] == [(title, False) for title in titles]


def test_one_of_several_solutions_shows_where_another_differs():
    puzzle = read(SEVERAL_SOLUTIONS)
    solved = solve(puzzle)
    advice = solution_advice(puzzle, solved.to_dict())
    assert (advice.scene.board, len(advice.scene.slots["conclusion"])) == (solved.solution, 2)
    assert "more than one way" in check_advice(solved.to_dict()).scene.text
