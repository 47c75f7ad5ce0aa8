"""A program written against the released library, which uses every name, member and keyword."""

import json

import pytest

import kabe_rules
from kabe_engine import (
    ExplainResult,
    Generated,
    GradeResult,
    HintResult,
    OutOfTime,
    SolveResult,
    Step,
    explain,
    generate,
    grade,
    hint,
    solve,
)
from kabe_rules import (
    CLEARED,
    FILLED,
    NO_CLUE,
    UNDECIDED,
    UNKNOWN,
    BadBoard,
    BadField,
    BadPuzzle,
    Board,
    CannotExpress,
    DoubleChoco,
    Finding,
    Game,
    KabeError,
    Nurikabe,
    Puzzle,
    Report,
    TooLarge,
    WrongKind,
    parse,
    read,
    write,
)
from tests.release import shapes
from tests.release.shapes import CHOCO, NURIKABE, assert_fits

SMALL = Nurikabe(width=3, height=2, clues=[2, *[NO_CLUE] * 5])
SMALL_CHOCO = DoubleChoco(width=2, height=2, clues=[1, *[NO_CLUE] * 3], gray=[0, 1, 0, 1])
BOTH_KINDS = pytest.mark.parametrize(
    ("puzzle", "data"), [(SMALL, NURIKABE), (SMALL_CHOCO, CHOCO)], ids=shapes.KINDS
)


def test_the_names_of_kinds_levels_and_formats():
    assert set(kabe_rules.KINDS) >= set(shapes.KINDS)
    assert tuple(level for level in kabe_rules.LEVELS if level in shapes.LEVELS) == shapes.LEVELS
    assert set(kabe_rules.FORMATS) >= {"json", *shapes.TEXTS}


@BOTH_KINDS
def test_a_puzzle_and_its_object(puzzle, data):
    assert isinstance(puzzle, Puzzle)
    assert (puzzle.kind, puzzle.width, puzzle.height) == (data["kind"], data["width"], data["height"])
    assert list(puzzle.clues) == [clue or NO_CLUE for row in data["clues"] for clue in row]
    assert_fits(puzzle.to_dict(), data)
    assert read(source=data, kind=puzzle.kind) == read(json.loads(write(puzzle, "json"))) == puzzle
    solution = shapes.SOLUTIONS[puzzle.kind]
    assert_fits(puzzle.board_to_dict(board=puzzle.board_from_dict(data=solution)), solution)


def test_slots_and_boards():
    assert (SMALL.slot_count, tuple(SMALL.slot_cells(slot=4))) == (6, (4,))
    edges = [tuple(SMALL_CHOCO.slot_cells(slot)) for slot in range(SMALL_CHOCO.slot_count)]
    assert edges == [(0, 1), (2, 3), (0, 2), (1, 3)]
    board = SMALL.start_board().after(move=[(2, FILLED)])
    assert board == Board(marks=[CLEARED, UNDECIDED, FILLED, *[UNDECIDED] * 3])
    assert (board.marks[2], str(board)) == (FILLED, ".-#---")


def test_reading_and_writing():
    assert {to: write(puzzle=SMALL, to=to) for to in shapes.TEXTS} == shapes.TEXTS
    assert {read(text) for text in shapes.TEXTS.values()} == {SMALL}
    assert list(read({"clues": [["?"]]}).clues) == [UNKNOWN]
    board = SMALL.start_board().after([(2, FILLED)])
    parsed = parse(source=write(SMALL, "descriptor", board=board), kind="nurikabe")
    assert (parsed.puzzle, parsed.board, list(parsed.notes)) == (SMALL, board, [])
    assert parse("3x2:2e").board is None
    assert_fits(list(parse("nurikabe/v:/2/1/1g").notes), shapes.Each(str))


def test_a_game():
    game = Game(puzzle=SMALL)
    game.play(move=[(2, FILLED)])
    game.undo()
    assert game.board == SMALL.start_board()
    game.redo()
    assert str(game.board) == ".-#---"


def test_a_report():
    report = SMALL.check(board=SMALL.board_from_dict(shapes.POOL))
    [error] = report.errors
    assert isinstance(report, Report)
    assert isinstance(error, Finding)
    assert (report.status, report.finished[0].code) == ("invalid", "island")
    assert (error.code, type(error.message)) == ("pool", str)
    assert list(error.cells) == [1, 2, 4, 5]
    assert_fits(report.to_dict(), shapes.POOL_REPORT)
    assert [finding.code for finding in SMALL.check().unfinished] == ["clue-open"]


@pytest.mark.parametrize(
    ("call", "error_types", "code"),
    [
        (lambda: read("2x2:4"), [BadPuzzle], "bad-puzzle"),
        (lambda: read("9999x9999:z"), [TooLarge, BadPuzzle], "too-large"),
        (lambda: read(CHOCO, "nurikabe"), [WrongKind, BadPuzzle], "bad-puzzle"),
        (lambda: SMALL.board_from_dict({"cells": ["."]}), [BadBoard], "bad-board"),
        (lambda: write(SMALL, "no such format"), [BadField], "bad-field"),
        (lambda: write(Nurikabe(1, 1, [999999]), "descriptor"), [CannotExpress], "cannot-express"),
        (lambda: solve("3x2:2e"), [BadPuzzle], "bad-puzzle"),
    ],
)
def test_errors(call, error_types, code):
    with pytest.raises(KabeError, match=r"\w+ \w+") as raised:
        call()
    assert all(isinstance(raised.value, error_type) for error_type in [*error_types, ValueError])
    assert raised.value.code == code


@BOTH_KINDS
def test_solve(puzzle, data):
    result = solve(puzzle=puzzle, board=puzzle.start_board(), certain=False, time_limit=60)
    assert isinstance(result, SolveResult)
    assert (result.status, result.other_solution) == ("unique", None)
    assert (puzzle.check(result.solution).status, type(result.seconds)) == ("solved", float)
    assert_fits(result.to_dict(), shapes.solving(data))
    assert str(solve(read(shapes.SEVERAL_SOLUTIONS), certain=True).certain) == "#-#-.-#-#"


@BOTH_KINDS
def test_hint(puzzle, data):
    result = hint(puzzle=puzzle, board=None, near=3, time_limit=60)
    step = result.step
    assert isinstance(result, HintResult)
    assert isinstance(step, Step)
    assert result.status == "step"
    assert [type(value) for value in (step.technique, step.name, step.tier, step.text)] == [
        str,
        str,
        int,
        str,
    ]
    assert set(step.because) <= set(range(data["width"] * data["height"]))
    assert set(enumerate(solve(puzzle).solution.marks)) >= set(step.move) > set()
    assert all(isinstance(inner, Step) for inner in [*step.parts, *step.chain])
    assert_fits(result.to_dict(), {"status": "step", "step": shapes.STEP})
    assert str(hint(SMALL, SMALL.start_board().after([(1, FILLED)])).mistakes) == "-#----"


@BOTH_KINDS
def test_explain_and_grade(puzzle, data):
    explained, graded = explain(puzzle=puzzle, time_limit=60), grade(puzzle=puzzle, time_limit=60)
    assert isinstance(explained, ExplainResult)
    assert isinstance(graded, GradeResult)
    assert explained.status == "unique"
    board = puzzle.start_board().after([change for step in explained.steps for change in step.move])
    assert_fits(puzzle.board_to_dict(board), shapes.SOLUTIONS[data["kind"]])
    assert_fits(explained.to_dict(), shapes.EXPLANATION)
    assert_fits(graded.to_dict(), shapes.GRADE)
    assert_fits(graded.to_dict(), {name: getattr(graded, name) for name in shapes.GRADE})


@pytest.mark.parametrize("kind", shapes.KINDS)
def test_generate(kind):
    fractions = []
    options = {"seed": 1, "symmetric": True, "time_limit": 60, "progress": fractions.append}
    made = generate(kind=kind, width=6, height=4, level="beginner", **options)
    assert isinstance(made, Generated)
    assert (made.puzzle.kind, made.puzzle.width, made.seed) == (kind, 6, 1)
    assert (made.level, made.score) == ("beginner", grade(made.puzzle).score)
    assert 0 <= min(fractions) <= max(fractions) <= 1
    assert_fits(made.to_dict(), shapes.GENERATED)
    with pytest.raises(OutOfTime):
        generate(kind, 30, 30, "expert", time_limit=1e-6)
