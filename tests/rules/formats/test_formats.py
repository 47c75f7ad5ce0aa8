import contextlib
import json
import random

import pytest

from kabe_rules import (
    CLEARED,
    FILLED,
    FORMATS,
    UNDECIDED,
    UNKNOWN,
    BadField,
    BadPuzzle,
    CannotExpress,
    DoubleChoco,
    KabeError,
    Nurikabe,
    TooLarge,
    WrongKind,
    parse,
    read,
    write,
)
from kabe_rules.kinds.registry import all_notations
from tests.rules.cases import CHOCO, ERROR_CASES, FORMAT_CASES, NURIKABE
from tests.rules.causes import outline, refusal

EDGE_CLUES = [9, 10, 15, 16, 35, 36, 255, 256, 4095, 4096, 8192, 12239, 12240, 77776, UNKNOWN]


def reread(text, to, kind=None):
    return parse(json.loads(text) if to == "json" else text, kind)


@pytest.mark.parametrize("case", FORMAT_CASES, ids=lambda case: case[0])
def test_reads(case):
    _, text, kind, expected = case
    assert read(text, kind).to_dict() == expected


@pytest.mark.parametrize("case", ERROR_CASES, ids=lambda case: case[0])
def test_refuses(case):
    _, text, kind, code, cause = case
    with pytest.raises(KabeError) as caught:
        read(text, kind)
    assert (caught.value.code, outline(caught.value.cause)) == (code, cause)


@pytest.mark.parametrize(
    ("data", "to", "text"),
    [
        (NURIKABE, "descriptor", "5x3:a2c.e.4cC"),
        (NURIKABE, "puzzlink", "https://puzz.link/p?nurikabe/5/3/g2n4ic"),
        (NURIKABE, "pzprv3", "pzprv3\nnurikabe\n3\n5\n. 2 . . . \n. . . . . \n4 . . . 12 \n"),
        (NURIKABE, "text", " .  2  .  .  .\n .  .  .  .  .\n 4  .  .  . 12\n"),
        (CHOCO, "descriptor", "4x2:2c.b11:d.2"),
        (CHOCO, "puzzlink", "https://puzz.link/p?dbchoco/4/2/q82k11"),
        (CHOCO, "pzprv3", "pzprv3\ndbchoco\n2\n4\n-2 - . - \n. . -1 1 \n0 0 0 \n0 0 0 \n0 0 0 0 \n"),
        (CHOCO, "text", "2 . . .\n. . 1 1\n\n1 1 0 1\n0 0 1 0\n"),
        (
            {"clues": [[16, 256, 4096, 8192, "?"]]},
            "puzzlink",
            "https://puzz.link/p?nurikabe/5/1/-10+100=000@000./",
        ),
    ],
)
def test_writes(data, to, text):
    assert write(read(data), to) == text


def test_level_walls_are_column_wise_in_a_descriptor():
    puzzle = read(CHOCO)
    solution = puzzle.board_from_dict({"rooms": [[0, 0, 1, 2], [0, 0, 1, 2]]})
    assert write(puzzle, "descriptor", solution) == "4x2:2c.b11:d.2:6.6:0.0.0.0"
    parsed = parse("2x3:f:4.4.4:0.0.0:8.4")
    assert parsed.puzzle.board_to_dict(parsed.board) == {"right": ["-", "-", "-"], "down": ["#-", "-#"]}


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("clue", EDGE_CLUES)
def test_every_clue_round_trips_or_is_refused(clue, to):
    clues = [0, 0, clue, 0, 0, 1, 0, 0, 0, 0, 0, clue]
    for puzzle in (Nurikabe(4, 3, clues), DoubleChoco(3, 4, clues, [1, 0, 0, 1] * 3)):
        if to == "descriptor" and not 1 <= clue <= 35:
            message_id, arguments = refusal(CannotExpress, write, puzzle, to)
            assert (message_id, arguments["most"]) == ("format.descriptor.large-clue", 35)
        else:
            assert reread(write(puzzle, to), to).puzzle == puzzle


def random_games(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        width, height = rng.choice([1, 1, 2, 2, 3, 5, 31, 120]), rng.choice([1, 2, 3, 4])
        density = rng.choice([0, 0.2, 0.6, 1])
        clues = [rng.choice([1, 1, 2, 3, 10, 11]) * (rng.random() < density) for _ in range(width * height)]
        gray = [rng.random() < 0.5 for _ in clues]
        puzzle = rng.choice([Nurikabe(width, height, clues), DoubleChoco(width, height, clues, gray)])
        marks = rng.choice([[UNDECIDED], [UNDECIDED, FILLED], [UNDECIDED, FILLED, CLEARED]])
        board = puzzle.start_board().after([(slot, rng.choice(marks)) for slot in range(puzzle.slot_count)])
        yield puzzle, board.after(puzzle.given_marks())


@pytest.mark.parametrize("to", FORMATS)
def test_random_games_round_trip_or_are_refused(to):
    for puzzle, board in random_games(1, 200):
        cannot = {"descriptor": CLEARED in board.marks, "text": any(board.marks)}.get(to)
        if isinstance(puzzle, DoubleChoco) and cannot:
            if puzzle.check(board).status != "solved":
                cause = (
                    "format.grid.cannot-hold-marks"
                    if to == "text"
                    else "format.double-choco.joins-in-descriptor"
                )
                assert refusal(CannotExpress, write, puzzle, to, board)[0] == cause
            continue
        text = write(puzzle, to, board)
        parsed = reread(text, to)
        assert (parsed.puzzle, puzzle.fitted(parsed.board)) == (puzzle, board), text


def test_damaged_text_is_read_or_gets_our_own_error():
    rng = random.Random(2)
    outcomes = set()
    texts = [text for _, text, *_ in FORMAT_CASES if isinstance(text, str)]
    for _ in range(3000):
        text = list(rng.choice(texts))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.randint(0, 6)] = rng.choices("019ax.-:/ ,\t\n?%&=#[", k=rng.randint(0, 2))
        with contextlib.suppress(KabeError):
            outcomes.add(read("".join(text), rng.choice([None, "nurikabe", "double-choco"])).kind)
    assert outcomes == {"nurikabe", "double-choco"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (7, ("format.not-text", {"value": "7"})),
        ({}, ("format.json.no-clues", {})),
        ({"clues": [[True]]}, ("bad-puzzle.clue", {"place": (1, 1), "value": "true", "most": 999999})),
        ({"clues": [[None, 2.5]]}, ("bad-puzzle.clue", {"place": (1, 2), "value": "2.5", "most": 999999})),
        ({"clues": [[0]]}, ("bad-puzzle.clue", {"place": (1, 1), "value": "0", "most": 999999})),
        ({"clues": [[-1]]}, ("bad-puzzle.clue", {"place": (1, 1), "value": "-1", "most": 999999})),
        (
            {"clues": [[10**400]]},
            ("bad-puzzle.clue", {"place": (1, 1), "value": "value.huge", "most": 999999}),
        ),
        (
            {"clues": [[1], [1, 2]]},
            ("table.row-length", {"row": 2, "name": "clues", "count": 2, "expected": 1}),
        ),
        ({"clues": [[1]], "height": 2}, ("table.row-count", {"name": "clues", "count": 1, "expected": 2})),
        ({"clues": [[1]], "width": "1"}, ("format.json.bad-side", {"name": "width", "value": "1"})),
        (
            {"clues": [[1]], "kind": "double-choco"},
            ("format.json.missing-flag", {"title": "kind-name.double-choco", "flag": "gray"}),
        ),
        (
            {"clues": [[1]], "kind": "nurikabe", "gray": [[1]]},
            ("format.json.extra-flag", {"title": "kind-name.nurikabe", "flag": "gray"}),
        ),
        (
            {"clues": [[1]], "gray": [[2]]},
            ("table.bad-flag", {"name": "gray", "value": "2", "place": (1, 1)}),
        ),
        (
            {"clues": [[1]], "kind": ["nurikabe"]},
            ("kind.unknown", {"kinds": ["nurikabe", "double-choco"], "value": "value.list"}),
        ),
    ],
)
def test_bad_objects_name_the_cause(data, cause):
    assert refusal(BadPuzzle, read, data) == cause


def test_a_descriptor_without_gray_shows_a_complete_one_and_says_what_it_is():
    with pytest.raises(WrongKind) as caught:
        read("3x2:2e", "double-choco")
    assert caught.value.found == "nurikabe"
    assert read(caught.value.cause.arguments["example"]).kind == "double-choco"


@pytest.mark.parametrize("notation", all_notations(), ids=lambda notation: notation.pzpr_name)
def test_examples_in_messages_are_of_their_kind(notation):
    assert isinstance(read(notation.example), notation.puzzle_type)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("nurikabe/v:/2/1/1g", ("format.note.variant", {})),
        ("pzprv3/nurikabe/v:/1/2/1 ./", ("format.note.variant", {})),
        ("http://localhost:8000/#/play/2x1%3A1a?marks=1v", ("format.note.progress", {})),
        ("nurikabe/2/1/1g3h", ("format.note.after-last-cell", {"value": "3h"})),
        ("nurikabe/2/1/1g/3h", ("format.note.after-last-cell", {"value": "3h"})),
        ("1 -\n- -\n\n- x\nx x", ("format.grid.note.answer", {})),
        (
            "3,,,\n,,,\n,,1,\n",
            ("format.grid.note.empty-margin", {"width": 4, "height": 3, "margin": "column"}),
        ),
        ("3,,\n,,1\n,,\n", ("format.grid.note.empty-margin", {"width": 3, "height": 3, "margin": "row"})),
    ],
)
def test_what_was_set_aside_or_may_be_a_slip_is_noted(text, note):
    parsed = parse(text)
    (found,) = parsed.note_messages
    assert (outline(found), parsed.notes) == (note, [found.render()])


def test_a_black_clue_is_never_dropped():
    puzzle = read("2x1:1a")
    board = puzzle.board_from_dict({"cells": ["#-"]})
    cause = ("format.nurikabe.shaded-clue", {"clue": ("1", (1, 1))})
    assert refusal(CannotExpress, write, puzzle, "pzprv3", board) == cause


def test_unknown_format():
    cause = ("format.unknown", {"formats": list(FORMATS), "value": "pdf"})
    assert refusal(BadField, write, read("2x1:1a"), "pdf") == cause


def test_the_lines_of_a_files_board_are_limited_but_not_those_of_its_history():
    file = write(read(NURIKABE), "pzprv3")
    assert read(file + "history:{\n" + "1\n" * 6000) == read(file + "\n" * 6000) == read(NURIKABE)
    assert refusal(TooLarge, read, file + "1\n" * 6000) == ("format.pzprv3.many-lines", {"most": 5000})
