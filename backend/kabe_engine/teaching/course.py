"""A kind's course of lessons, and further positions to practise on."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import WHAT_IF
from kabe_engine.logic.propagate import board_of
from kabe_engine.solver.solve import solve
from kabe_engine.teaching.exercise import Exercise, exercise_at, positions_on_the_way
from kabe_engine.teaching.guide import guide, methods_of
from kabe_rules import BadField, Board, Puzzle, read, write
from kabe_rules.model.board import SYMBOLS
from kabe_rules.model.symmetry import SYMMETRIES
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

HEADER = {"format": "kabe-course", "version": 1}
PUZZLES_TO_TRY = 12
"""A practice position is looked for in this many puzzles, before one of the course's is given again."""

Row = dict[str, str]
"""A line of a course's file: an exercise with its `technique`, or the closing puzzle of a `lesson`."""


def lessons(kind: str, language: str = ENGLISH) -> list[dict[str, Any]]:
    """Return the reply of `/lessons/{kind}`."""
    rows, examples = read_rows(kind), {entry["technique"]: entry for entry in guide(kind, language)}
    closing = {row["lesson"]: read(row["puzzle"], kind) for row in rows if "lesson" in row}
    return [
        {
            "id": lesson,
            "title": Message(f"lesson.{kind}.{lesson}").render(language),
            "techniques": list(techniques),
            "ideas": [
                {**examples[technique], "text": Message(f"idea.{kind}.{technique}").render(language)}
                for technique in techniques
            ],
            "exercises": [
                exercise.to_dict(language)
                for technique in techniques
                for exercise in _exercises(kind, technique)
            ],
            "puzzle": closing[lesson].to_dict(),
        }
        for lesson, techniques in engine_of(kind).course.lessons.items()
    ]


def practice(kind: str, technique: str, puzzles: Sequence[Puzzle], seed: int, deadline: Deadline) -> Exercise:
    """Find an exercise in one of these puzzles, which must each have one solution. The seed chooses it."""
    check_technique(kind, technique)
    random, engine = Random(seed), engine_of(kind)
    needs_proof = all(each.id != technique for each in engine.techniques)
    for source in random.sample(puzzles, min(len(puzzles), PUZZLES_TO_TRY)):
        puzzle = source.transformed(random.choice(SYMMETRIES))
        solution = _solution_of(puzzle)
        way = positions_on_the_way(engine.position.start(puzzle), solution, random, deadline, needs_proof)
        if found := [position for method, position in way if method == technique]:
            return exercise_at(puzzle, board_of(random.choice(found)), solution, deadline)
    return random.choice(_exercises(kind, technique))


def first_puzzle_with_a_proof(kind: str) -> Puzzle:
    """Return the small puzzle that closes the lesson on what-ifs."""
    lesson = next(name for name, methods in engine_of(kind).course.lessons.items() if WHAT_IF.id in methods)
    return next(read(row["puzzle"], kind) for row in read_rows(kind) if row.get("lesson") == lesson)


def check_technique(kind: str, technique: str) -> None:
    """Raise BadField unless the kind has a method with this id."""
    known = [method.id for method in methods_of(kind)]
    if technique not in known:
        raise BadField(Message("practice.unknown-technique", techniques=known, value=quoted(technique)))


def exercise_row(exercise: Exercise) -> Row:
    link, board, answers = write(exercise.puzzle, "descriptor"), str(exercise.board), str(exercise.answers)
    return {"technique": exercise.step.technique, "puzzle": link, "board": board, "answers": answers}


def write_rows(path: Path, rows: list[Row]) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in (HEADER, *rows)), "utf-8", newline="\n")


@cache
def read_rows(kind: str) -> list[Row]:
    """Read a kind's course. A new kind starts with a file that has only the header."""
    path = engine_of(kind).course.exercises
    header, *rows = map(json.loads, path.read_text("utf-8").splitlines())
    if header != HEADER:
        raise ValueError(f"{path.name} has the header {header}, and this version of Kabe reads {HEADER}")
    return rows


@cache
def _exercises(kind: str, technique: str) -> list[Exercise]:
    """Only positions are stored. Their steps are found afresh, so that they always agree with the hints."""
    exercises = []
    for row in read_rows(kind):
        if row.get("technique") == technique:
            puzzle = read(row["puzzle"], kind)
            board, answers = (Board(map(SYMBOLS.index, row[name])) for name in ("board", "answers"))
            exercises.append(exercise_at(puzzle, board, _solution_of(puzzle), Deadline(), answers))
    return exercises


def _solution_of(puzzle: Puzzle) -> Board:
    solution = solve(puzzle).solution
    assert solution
    return solution
