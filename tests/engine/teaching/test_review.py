"""Reviews of played games, and refutations of single marks, for every kind."""

from functools import cache

import pytest

from kabe_engine import explain, hint, refute, review, solve
from kabe_engine.teaching.played_moves import MOST_MOVES
from kabe_rules import CLEARED, FILLED, KINDS, UNDECIDED, BadBoard, check_step, read
from kabe_server import catalogue


@cache
def game(kind):
    """Return a puzzle of 100 cells, and the single steps of its walkthrough."""
    puzzle = next(e.puzzle for e in catalogue.entries(kind) if (e.level, e.puzzle.grid.size) == ("easy", 100))
    return puzzle, [part for step in explain(puzzle).steps for part in step.parts or [step]]


def as_move(marks, **more):
    fields = {"filled": FILLED, "cleared": CLEARED, "erased": UNDECIDED}
    return {name: [slot for slot, mark in marks if mark == wanted] for name, wanted in fields.items()} | more


def board_before(puzzle, steps, index):
    return puzzle.start_board().after([mark for step in steps[:index] for mark in step.move])


def found(result):
    return [(moment.move, moment.type) for moment in result.moments]


@pytest.mark.parametrize("kind", KINDS)
def test_a_steady_game_by_the_easiest_steps_has_no_moment(kind):
    puzzle, steps = game(kind)
    result = review(puzzle, [as_move(step.move, seconds=5 * index) for index, step in enumerate(steps)])
    assert result.to_dict() == {"status": "unique", "moments": []}


@pytest.mark.parametrize("kind", KINDS)
def test_leaving_out_the_cleared_marks_is_no_leap(kind):
    puzzle, steps = game(kind)
    moves = [{"filled": as_move(step.move)["filled"]} for step in steps if step.tier == 1]
    assert found(review(puzzle, moves[:8])) == []


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_first_mistake_is_given_and_its_proof_checks(kind):
    puzzle, steps = game(kind)
    moves = [as_move(step.move) for step in steps]
    for index in (20, 10):
        slot, right = steps[index].move[0]
        moves[index:index] = [as_move([(slot, FILLED + CLEARED - right)]), {"erased": [slot]}]
    [moment] = review(puzzle, moves).moments
    assert (moment.move, moment.type) == (10, "mistake")
    assert (slot, right) in moment.step.move
    assert (
        check_step(puzzle, board_before(puzzle, steps, 10), moment.step.to_dict(puzzle)).status == "accepted"
    )


@pytest.mark.parametrize("kind", KINDS)
def test_a_right_mark_with_no_short_proof_is_a_leap_and_shows_the_easy_step(kind):
    puzzle, steps = game(kind)
    marks = [step.move[0] for step in steps[len(steps) // 2 :]]
    [moment] = next(moments for mark in marks if (moments := review(puzzle, [as_move([mark])]).moments))
    assert (moment.move, moment.type, moment.step.tier) == (0, "leap", steps[0].tier)


@pytest.mark.parametrize("clock", [True, False], ids=["clock", "own times"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_long_wait_is_a_stall_with_the_step_that_was_there(kind, clock):
    puzzle, steps = game(kind)
    waits = [200 if index == 12 else 3 for index in range(len(steps))]
    times = [sum(waits[: index + 1]) for index in range(len(waits))] if clock else waits
    [moment] = review(puzzle, [as_move(s.move, seconds=t) for s, t in zip(steps, times, strict=True)]).moments
    assert (moment.move, moment.type) == (12, "stall")
    assert moment.step.technique == hint(puzzle, board_before(puzzle, steps, 12)).step.technique


def test_giving_up_is_a_last_move_with_no_marks():
    puzzle, steps = game("nurikabe")
    moves = [as_move(step.move, seconds=index) for index, step in enumerate(steps[:4])]
    assert found(review(puzzle, [*moves, {"seconds": 300}])) == [(4, "stall")]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ({}, "not-a-list"),
        ([[1]], "not-a-move"),
        ([{"black": [1]}], "not-a-move"),
        ([{"filled": 1}], "bad-slots"),
        ([{"filled": [6]}], "bad-slots"),
        ([{"cleared": [-1]}], "bad-slots"),
        ([{"erased": [True]}], "bad-slots"),
        ([{"filled": [1], "erased": [1]}], "slot-twice"),
        ([{"filled": [0]}], "given-slot"),
        ([{"seconds": -1}], "bad-seconds"),
        ([{"seconds": float("nan")}], "bad-seconds"),
        ([{}] * (MOST_MOVES + 1), "too-many-moves"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_moves_that_do_not_fit_are_refused(moves, cause):
    with pytest.raises(BadBoard) as caught:
        review(read("3x2:2e"), moves)
    assert caught.value.cause.id == f"review.{cause}"


def test_a_puzzle_without_a_solution_has_no_moments():
    assert review(read("2x2:1b1"), [{"filled": [1]}]).to_dict() == {"status": "none", "moments": []}


@pytest.mark.parametrize("kind", KINDS)
def test_every_wrong_mark_of_a_small_puzzle_is_refuted_and_no_right_one(kind):
    puzzle = min((e.puzzle for e in catalogue.entries(kind) if e.level == "easy"), key=lambda p: p.grid.size)
    board, solution = puzzle.start_board(), solve(puzzle).solution
    for slot in [slot for slot, mark in enumerate(board.marks) if mark == UNDECIDED][::3]:
        right = solution.marks[slot]
        assert refute(puzzle, board, slot, right).status == "possible"
        result = refute(puzzle, board, slot, FILLED + CLEARED - right)
        assert (slot, right) in result.step.move
        assert check_step(puzzle, board, result.to_dict()["step"]).status == "accepted"


def test_a_refutation_needs_an_undecided_slot_and_a_board_that_can_be_solved():
    puzzle = read("3x2:2e")
    for slot, mark in ((0, FILLED), (1, UNDECIDED), (6, FILLED)):
        with pytest.raises(BadBoard):
            refute(puzzle, None, slot, mark)
    assert refute(puzzle, puzzle.start_board().after([(1, FILLED)]), 2, FILLED).status == "none"
