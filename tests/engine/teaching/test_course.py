"""The courses cover every technique, and their exercises are fair."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from kabe_engine import grade, lessons, solve
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.propagate import closure
from kabe_engine.teaching.course import practice
from kabe_engine.teaching.guide import methods_of
from kabe_rules import KINDS, UNDECIDED, BadField, check_step, read
from kabe_server import catalogue
from kabe_server.catalogue.variations import are_alike

course = cache(lessons)


def marks_of(puzzle, data):
    return set(enumerate(puzzle.board_from_dict(data).marks)) - set(enumerate(puzzle.start_board().marks))


def assert_is_fair(exercise, technique):
    puzzle = read(exercise["puzzle"])
    board = puzzle.board_from_dict(exercise["board"])
    solved = solve(puzzle)
    assert (solved.status, solved.solution) == ("unique", puzzle.board_from_dict(exercise["solution"]))
    made, answers, right = (marks_of(puzzle, exercise[name]) for name in ("board", "answers", "solution"))
    assert exercise["step"]["technique"] == technique
    assert marks_of(puzzle, exercise["step"]["marks"]) <= answers <= right - made
    assert made <= right
    assert all(board.marks[slot] == UNDECIDED for slot, _ in answers)
    for step in (exercise["step"], *exercise["other_steps"]):
        assert check_step(puzzle, board, step).status == "accepted"


@pytest.mark.parametrize("kind", KINDS)
def test_a_course_teaches_each_technique_once_with_five_exercises(kind):
    taught = [technique for lesson in course(kind) for technique in lesson["techniques"]]
    assert sorted(taught) == sorted(method.id for method in methods_of(kind))
    for lesson in course(kind):
        assert [idea["technique"] for idea in lesson["ideas"]] == lesson["techniques"]
        assert all(
            2 <= idea["text"].count(". ") + idea["text"].count("? ") + 1 <= 3 for idea in lesson["ideas"]
        )
        counts = Counter(exercise["technique"] for exercise in lesson["exercises"])
        assert counts == dict.fromkeys(lesson["techniques"], 5)


@pytest.mark.parametrize("kind", KINDS)
def test_each_exercise_is_fair(kind):
    """If this fails after a change to the engine, run `python -m kabe_server.catalogue.make_course`."""
    for lesson in course(kind):
        wanted = [technique for technique in lesson["techniques"] for _ in range(5)]
        for exercise, technique in zip(lesson["exercises"], wanted, strict=True):
            assert_is_fair(exercise, technique)


@pytest.mark.parametrize("kind", KINDS)
def test_a_closing_puzzle_needs_its_lesson_and_nothing_later(kind):
    engine, taught = engine_of(kind), set()

    def is_solved_by(ids):
        techniques = [technique for technique in engine.techniques if technique.id in ids]
        return not closure(engine.position.start(puzzle), techniques, Deadline()).undecided

    for lesson in course(kind):
        puzzle, new = read(lesson["puzzle"]), set(lesson["techniques"])
        assert not is_solved_by(taught)
        taught |= new
        if not is_solved_by(taught):
            used = grade(puzzle).techniques.keys()
            assert used & new
            assert used <= taught


@pytest.mark.parametrize("kind", KINDS)
def test_no_closing_puzzle_gives_another_away(kind):
    puzzles = [read(lesson["puzzle"]) for lesson in course(kind)]
    assert [pair for pair in combinations(puzzles, 2) if are_alike(*pair)] == []
    assert are_alike(read("3x2:2d1"), read("3x2:2c2a"))


@pytest.mark.parametrize(("kind", "technique"), [("nurikabe", "sea-bridge"), ("double-choco", "what-if")])
def test_practice_gives_new_fair_positions_and_a_seed_fixes_one(kind, technique):
    puzzles = [
        e.puzzle for e in catalogue.entries(kind) if e.level == "medium" and technique in e.path.technique_ids
    ][:8]
    exercises = [practice(kind, technique, puzzles, seed, Deadline()).to_dict() for seed in (1, 2, 3, 1)]
    assert exercises[0] == exercises[3] not in exercises[1:3]
    for exercise in exercises[:3]:
        assert_is_fair(exercise, technique)


def test_practice_falls_back_on_the_course_and_refuses_an_unknown_technique():
    assert practice("nurikabe", "two-duties", [], 1, Deadline()).step.technique == "two-duties"
    with pytest.raises(BadField) as caught:
        practice("nurikabe", "only-twin", [], 1, Deadline())
    assert caught.value.cause.id == "practice.unknown-technique"
