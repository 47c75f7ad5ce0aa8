import random

import pytest

from kabe_engine import explain, hint, solve
from kabe_rules import CLEARED, FILLED, KINDS, UNDECIDED, Board, read
from kabe_rules.drawing.steps import move_of
from kabe_web.features.hints.hint_stages import StepStages, stage_for_hint
from kabe_web.features.stored_steps.answers import StoredAnswers
from tests.web.games import single_moves, solution_of
from tests.web.positions import NO_SOLUTION, PUZZLES, SEVERAL_SOLUTIONS, STYLE


def stored(text):
    puzzle = read(text)
    explanation = explain(puzzle).to_dict()
    verdict = solve(puzzle).to_dict() if explanation["status"] == "multiple" else None
    return puzzle, StoredAnswers(puzzle, explanation, verdict)


@pytest.mark.parametrize("kind", KINDS)
def test_hints_lead_from_any_sound_board_to_the_solution_and_rest_on_marks_that_it_has(kind):
    puzzle, answers = stored(PUZZLES[kind])
    right, path, chance = solution_of(puzzle), single_moves(puzzle), random.Random(1)
    assert puzzle.board_from_dict(answers.solve(puzzle.start_board())["solution"]) == right
    for share in (0, 0.2, 0.5, 0.8):
        board = puzzle.start_board().after([m for m in enumerate(right.marks) if chance.random() < share])
        while (reply := answers.hint(board))["status"] == "step":
            move = move_of(puzzle, reply["step"])
            finished = {cell for region in puzzle.check(board).finished for cell in region.cells}
            missing = [
                (s, m) for earlier in path[: path.index(move)] for s, m in earlier if not board.marks[s]
            ]
            assert all(m == CLEARED and set(puzzle.slot_cells(s)) <= finished for s, m in missing)
            assert isinstance(stage_for_hint(puzzle, board, reply, STYLE), StepStages)
            assert board.after(move) != board
            board = board.after(move)
        assert reply["status"] == puzzle.check(board).status == "solved"


@pytest.mark.parametrize("kind", KINDS)
def test_mistakes_are_those_that_the_engine_finds(kind):
    puzzle, answers = stored(PUZZLES[kind])
    chance = random.Random(2)
    board = puzzle.fitted(
        Board([chance.choice([UNDECIDED, FILLED, CLEARED]) for _ in range(puzzle.slot_count)])
    )
    board = board.after(puzzle.given_marks())
    assert answers.hint(board)["mistakes"] == hint(puzzle, board).to_dict()["mistakes"]
    assert answers.solve(board)["status"] == "none"


def test_with_several_solutions_an_answer_is_true_or_is_not_given():
    puzzle, answers = stored(SEVERAL_SOLUTIONS)
    start, statuses = puzzle.start_board(), set()
    assert answers.solve(start)["status"] == "multiple"
    for slot in [slot for slot, mark in enumerate(start.marks) if not mark]:
        for board in (start.after([(slot, FILLED)]), start.after([(slot, CLEARED)])):
            reply = answers.solve(board)
            statuses.add(reply and reply["status"])
            assert reply is None or (reply["solution"] is None) == (solve(puzzle, board).status == "none")
    assert {None, "none", "multiple"} <= statuses


def test_a_puzzle_with_no_solution_says_so():
    puzzle, answers = stored(NO_SOLUTION)
    assert (
        answers.hint(puzzle.start_board())["status"]
        == answers.solve(puzzle.start_board())["status"]
        == "none"
    )


def test_steps_that_were_cut_short_give_no_hint_past_their_end_but_still_check_marks():
    puzzle = read(PUZZLES["nurikabe"])
    first = explain(puzzle).to_dict()["steps"][0]
    answers = StoredAnswers(puzzle, {"status": "timeout", "steps": [first]}, solve(puzzle).to_dict())
    board = puzzle.start_board().after(move_of(puzzle, first))
    assert answers.hint(puzzle.start_board())["status"] == "step"
    assert (answers.hint(board), answers.solve(board)["status"]) == (None, "unique")
