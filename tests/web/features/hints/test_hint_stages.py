"""The hint panel's stages, on the engine's real replies."""

import pytest

from kabe_engine import hint, solve
from kabe_rules import CLEARED, FILLED, KINDS, UNDECIDED, Game, read
from kabe_rules.text.message import Message
from kabe_web.features.hints.hint_stages import (
    last_touched,
    stage_for_check,
    stage_for_hint,
    stage_for_solution,
)
from kabe_web.features.hints.way_back import WayBack
from tests.web.positions import NO_SOLUTION, PUZZLES, SEVERAL_SOLUTIONS, STYLE, what_if


def stage_on(puzzle, board):
    return stage_for_hint(puzzle, board, hint(puzzle, board).to_dict(), STYLE)


def verbs(stage):
    return [verb for _, verb in stage.choices]


def right_and_wrong(puzzle):
    """The solution, and a right and a wrong mark for each slot that the player decides."""
    solution, start = solve(puzzle).solution, puzzle.start_board()
    right = [(slot, mark) for slot, mark in enumerate(solution.marks) if start.marks[slot] == UNDECIDED]
    return solution, right, [(slot, FILLED + CLEARED - mark) for slot, mark in right]


@pytest.mark.parametrize("kind", KINDS)
def test_hints_alone_solve_a_puzzle_and_each_hides_its_conclusion_at_first(kind):
    puzzle = read(PUZZLES[kind])
    board = puzzle.start_board()
    while (stage := stage_on(puzzle, board)).helps:
        shown = stage.scene.annotations
        assert [role for role, cells in shown.outlines if cells] == ["reason"]
        assert (shown.highlights, shown.ghosts, verbs(stage)) == ([], [], ["on"])
        stage.turn("on")
        assert (stage.scene.annotations.ghosts, verbs(stage)) == ([("conclusion", stage.move)], ["apply"])
        assert {board.marks[slot] for slot, _ in stage.move} == {UNDECIDED}
        board = board.after(stage.move)
        assert stage.on_board(board).scene.title.id == "page.hints.done"
    assert (stage.scene.title.id, puzzle.check(board).status) == ("page.explanation.solved", "solved")


def test_a_hint_stays_while_the_player_makes_its_marks_and_no_others():
    puzzle = read(PUZZLES["nurikabe"])
    board = puzzle.start_board()
    stage = stage_on(puzzle, board)
    assert len(stage.move) > 1
    assert stage.on_board(board.after(stage.move[:1])) is stage
    assert stage.on_board(board.after([(30, FILLED)])) is None


@pytest.mark.parametrize("kind", KINDS)
def test_a_proof_is_walked_both_ways_and_ends_at_its_conclusion(kind):
    puzzle, board, step = what_if(kind)
    stage = stage_for_hint(puzzle, board, {"status": "step", "step": step}, STYLE)
    (case,) = step["proof"]["cases"]
    (supposed,) = case["filled"] + case["cleared"]
    assert stage.scene.annotations.cells(puzzle) == sorted(puzzle.slot_cells(supposed))
    stage.turn("on")
    assert verbs(stage) == ["apply", "on"]
    sentences = [case, *case["links"], case["breaks"]]
    for sentence in sentences:
        stage.turn("on")
        assert (stage.scene.text, stage.is_in_proof) == (sentence["text"], True)
    stage.turn("back")
    assert stage.scene.text == sentences[-2]["text"]
    stage.turn("on")
    stage.turn("on")
    assert (stage.scene.text, stage.scene.board) == (step["text"], None)


@pytest.mark.parametrize("kind", KINDS)
def test_a_mistake_is_shown_only_on_request_and_until_it_is_mended(kind):
    puzzle = read(PUZZLES[kind])
    _, right, wrong = right_and_wrong(puzzle)
    board = puzzle.start_board().after(right[:3] + wrong[3:8])
    stage = stage_on(puzzle, board)
    assert (stage.scene.annotations.cells(puzzle), verbs(stage)) == ([], ["on", "close"])
    assert stage.scene.text == Message("page.hints.mistake-text")
    stage.turn("on")
    assert stage.scene.annotations.highlights == [("fault", [slot for slot, _ in wrong[3:8]])]
    assert stage.scene.text.arguments["more"] == 2
    board = board.after(right[3:7])
    assert stage.on_board(board).scene.title == Message("page.hints.wrong", count=1)
    assert stage.move == [(wrong[7][0], UNDECIDED)]
    assert stage.on_board(board.after(stage.move)).scene.title.id == "page.hints.mended"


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
    way = WayBack(game, solution)
    assert (way.moves, game.board.after(way.move)) == (3, sound)


def test_erasing_is_offered_first_and_going_back_tells_its_cost():
    puzzle = read(PUZZLES["nurikabe"])
    solution, right, wrong = right_and_wrong(puzzle)
    game = Game(puzzle)
    for mark in [wrong[0], *right[1:29]]:
        game.play([mark])
    stage = stage_on(puzzle, game.board)
    stage.way_back = WayBack(game, solution)
    stage.turn("on")
    erase, go_back = Message("page.hints.erase", count=1), Message("page.hints.go-back", moves=29)
    assert stage.choices == [(erase, "apply"), (go_back, "rewind")]


def test_a_hint_is_asked_for_near_the_last_mark():
    game = Game(read(PUZZLES["nurikabe"]))
    assert last_touched(game) is None
    game.play([(1, FILLED), (23, FILLED)])
    assert last_touched(game) == [3, 2]


def test_puzzles_without_one_solution_and_time_outs_are_named_and_cost_no_hint():
    none, several = read(NO_SOLUTION), read(SEVERAL_SOLUTIONS)
    timeout = {"status": "timeout", "solution": None}
    said = [
        stage_on(none, none.start_board()),
        stage_for_solution(none, solve(none).to_dict()),
        stage_on(several, solve(several, certain=True).certain),
        stage_for_hint(several, several.start_board(), timeout, STYLE),
        stage_for_check(timeout),
    ]
    titles = ["page.hints.none"] * 2 + ["page.explanation.multiple"] + ["page.explanation.timeout"] * 2
    assert [(stage.scene.title.id, stage.helps) for stage in said] == [(title, False) for title in titles]


def test_one_of_several_solutions_shows_where_another_differs():
    puzzle = read(SEVERAL_SOLUTIONS)
    solved = solve(puzzle)
    stage = stage_for_solution(puzzle, solved.to_dict())
    assert (stage.scene.board, len(stage.scene.annotations.highlights[0][1])) == (solved.solution, 2)
    assert stage_for_check(solved.to_dict()).scene.text.id == "page.hints.fits-text"
