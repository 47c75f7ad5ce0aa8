"""A kind that only the tests register is read, written, checked and drawn by the shared code."""

import json
from xml.etree import ElementTree

import pytest

from kabe_rules import FORMATS, KINDS, UNKNOWN, BadField, BadPuzzle, Game, WrongKind, parse, read, write
from kabe_rules.formats.svg import render_svg
from kabe_rules.kinds.registry import Kind, register
from tests.rules.causes import outline, refusal
from tests.toy_kind.rules import LAMPS, Lamps, LampsNotation, LampsPainter, registered

PUZZLE = Lamps(4, 3, [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1])


class TwoFlagLamps(Lamps):
    """A fourth kind, to mix further flags with Double Choco's."""

    kind = "two-flags"
    title = "Two Flags"
    flags = ("red", "blue")

    def __init__(self, width, height, clues, red, blue):
        super().__init__(width, height, clues)
        self.red, self.blue = self._flag_layer(red, "red"), self._flag_layer(blue, "blue")


class TwoFlagNotation(LampsNotation):
    puzzle_type = TwoFlagLamps
    pzpr_name = "twoflags"


@pytest.fixture(autouse=True)
def _toy_kinds():
    with registered(), registered(Kind(TwoFlagLamps, TwoFlagNotation, LampsPainter)):
        yield


def board(*rows):
    return PUZZLE.board_from_dict({"cells": rows})


def written(puzzle, to, marks=None):
    text = write(puzzle, to, marks)
    return json.loads(text) if to == "json" else text


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("marks", [None, board(".#.-", "#---", "--#.")])
def test_every_format_reads_back_what_it_wrote(to, marks):
    parsed = parse(written(PUZZLE, to, marks), "lamps")
    assert (type(parsed.puzzle), parsed.puzzle, parsed.board) == (Lamps, PUZZLE, marks)


@pytest.mark.parametrize("to", ["json", "puzzlink", "pzprv3"])
def test_a_format_that_names_the_kind_needs_no_kind_given(to):
    puzzle = Lamps(3, 1, [UNKNOWN, 0, 1])
    assert read(written(puzzle, to)) == puzzle
    with pytest.raises(WrongKind) as caught:
        read(written(puzzle, to), "nurikabe")
    assert caught.value.found == "lamps"


@pytest.mark.parametrize("source", ["3x1:1b", "1 . .", {"clues": [[1, None, None]]}])
def test_a_given_kind_wins_over_the_first_that_fits(source):
    assert [read(source, kind).kind for kind in (None, "nurikabe", "lamps")] == [
        "nurikabe",
        "nurikabe",
        "lamps",
    ]


@pytest.mark.parametrize("to", ["json", "descriptor", "puzzlink", "text"])
def test_a_kind_with_two_flags_reads_back_too(to):
    puzzle = TwoFlagLamps(3, 2, [1, 0, 0, 0, 0, 2], [1, 0, 0, 1, 1, 0], [0, 0, 1, 0, 1, 1])
    assert read(written(puzzle, to), "two-flags") == puzzle


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({}, ("format.json.mixed-flags", {"flags": ["gray", "red"]})),
        (
            {"kind": "double-choco"},
            ("format.json.extra-flag", {"title": "kind-name.double-choco", "flag": "red"}),
        ),
        (
            {"kind": "two-flags"},
            (
                "format.json.missing-flag",
                {"title": ("kind.untranslated", {"title": "Two Flags"}), "flag": "blue"},
            ),
        ),
    ],
)
def test_the_flags_of_two_kinds_are_refused_by_name(more, cause):
    assert refusal(BadPuzzle, read, {"clues": [[1]], "gray": [[1]], "red": [[0]], **more}) == cause


def test_a_grid_that_lacks_its_second_flag_is_refused_by_name():
    cause = (
        "format.grid.missing-flag",
        {"flag": "blue", "title": ("kind.untranslated", {"title": "Two Flags"})},
    )
    assert refusal(BadPuzzle, read, "1 . .\n\n0 1 0", "two-flags") == cause


def test_its_own_rules_check_a_board():
    assert PUZZLE.check().status == "incomplete"
    assert PUZZLE.check(board(".#--", "#---", "--#.")).status == "solved"
    report = PUZZLE.check(board(".##-", "#--#", "--#."))
    assert [outline(finding.sentence) for finding in report.errors] == [
        ("lamps.stray-lamp", {"place": (1, 3)}),
        ("lamps.wrong-count", {"clue": ("1", (3, 4)), "count": 2}),
    ]
    assert report.to_dict()["errors"][0]["message"] == "No lamp may stand at row 1, column 3."


def test_a_game_keeps_its_given_marks():
    game = Game(PUZZLE)
    game.play([(0, 1), (1, 1)])
    assert game.board == board(".#--", "----", "---.")


def test_its_own_painter_draws_it():
    svg = ElementTree.fromstring(render_svg(PUZZLE, board(".#.-", "----", "---.")))
    paths = {node.get("class"): node.get("d") for node in svg.iterfind(".//{*}path")}
    assert (paths["filled"], paths["cleared"]) == ("M60 0L80 20 60 40 40 20z", "M96 20h8")
    assert [text.text for text in svg.iterfind(".//{*}text")] == ["2", "1"]


def test_a_kind_is_known_only_while_it_is_registered():
    class Guest(Lamps):
        kind = "guest"

    data = {"kind": "guest", "clues": [[1]]}
    with registered(Kind(Guest, LampsNotation, LampsPainter)):
        assert type(read(data)) is Guest
        assert KINDS == ("nurikabe", "double-choco")
    assert refusal(BadField, read, data, "guest")[0] == "kind.unknown"


def test_a_name_cannot_be_registered_twice():
    with pytest.raises(ValueError, match="already registered"):
        register(LAMPS)
