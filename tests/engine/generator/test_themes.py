"""Themes on request: what is made, what is refused, and what is advised."""

import pytest

from kabe_engine import OutOfTime, generate, grade
from kabe_engine.generator import search
from kabe_engine.generator.generate import checked_spec
from kabe_engine.kinds.nurikabe.generator.refusals import TECHNIQUES_OF_ONES
from kabe_rules import KINDS, BadField
from tests.rules.causes import refusal

NURIKABE, CHOCO = "nurikabe", "double-choco"
HEART = ".#..#. ###### ###### .####. ...... ......"


def bits(drawing):
    return [[int(sign == "#") for sign in row] for row in drawing.split()]


def numbers(drawing):
    return [[None if sign == "." else int(sign) for sign in row] for row in drawing.split()]


def made(kind, theme, level=None):
    result = generate(kind, 6, 6, level, seed=1, theme=theme)
    graded = grade(result.puzzle)
    assert (graded.status, graded.level) == ("unique", level or result.level)
    assert graded.hardest <= 12
    return result.puzzle


def positions(puzzle):
    return [[int(clue is not None) for clue in row] for row in puzzle.to_dict()["clues"]]


@pytest.mark.parametrize("kind", KINDS)
def test_all_threes(kind):
    assert set(made(kind, {"values": [3]}).clues) == {0, 3}


@pytest.mark.parametrize("kind", KINDS)
def test_clues_that_spell_a_year_are_kept(kind):
    year = numbers("...... ...... 1.4... ...5.3 ...... ......")
    clues = made(kind, {"clues": year}).clues
    assert [clues[cell] for cell in (12, 14, 21, 23)] == [1, 4, 5, 3]


@pytest.mark.parametrize("kind", KINDS)
def test_the_clues_stand_exactly_on_the_positions(kind):
    wanted = bits("#..#.. ...... .#...# ...#.. #..... ..#..#")
    assert positions(made(kind, {"positions": wanted}, "easy")) == wanted


def test_a_gray_heart_is_kept():
    assert made(CHOCO, {"gray": bits(HEART)}).to_dict()["gray"] == bits(HEART)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("symmetry", ["turn", "mirror", "both"])
def test_the_clues_have_the_symmetry(kind, symmetry):
    rows = positions(made(kind, {"symmetry": symmetry}))
    assert rows == [row[::-1] for row in rows] or symmetry == "turn"
    assert rows == [row[::-1] for row in rows[::-1]] or symmetry == "mirror"


@pytest.mark.parametrize(
    ("kind", "technique"), [(NURIKABE, "island-corner"), (NURIKABE, "what-if"), (CHOCO, "colour-balance")]
)
def test_the_path_needs_the_technique(kind, technique):
    assert technique in grade(made(kind, {"technique": technique})).techniques


def test_a_theme_that_gives_every_clue_gives_that_puzzle():
    puzzle = made(NURIKABE, {}, "easy")
    theme = {"clues": puzzle.to_dict()["clues"], "positions": positions(puzzle)}
    assert made(NURIKABE, theme) == puzzle
    cause = refusal(BadField, generate, NURIKABE, 6, 6, "hard", theme=theme)
    assert cause == ("theme.complete", {"status": "unique"})


@pytest.mark.parametrize(
    ("kind", "theme", "reason"),
    [
        (NURIKABE, [3], "theme.not-an-object"),
        (NURIKABE, {"gray": bits("##.. " * 4)}, "theme.unknown-part"),
        (NURIKABE, {"symmetry": ["turn"]}, "theme.bad-symmetry"),
        (NURIKABE, {"technique": ["no-pool"]}, "theme.bad-technique"),
        (NURIKABE, {"technique": "only-twin"}, "theme.unknown-technique"),
        (NURIKABE, {"technique": "sea-bridge"}, "theme.technique-too-hard"),
        (NURIKABE, {"values": []}, "theme.no-values"),
        (NURIKABE, {"values": 3}, "theme.bad-values"),
        (NURIKABE, {"values": [True]}, "theme.bad-value"),
        (NURIKABE, {"values": [17]}, "theme.bad-value"),
        (NURIKABE, {"clues": [[1]]}, "table.row-count"),
        (NURIKABE, {"clues": [["?"] * 4] * 4}, "theme.bad-clue"),
        (NURIKABE, {"clues": numbers("2.0. .... .2.6 ....")}, "theme.zero-clue"),
        (NURIKABE, {"positions": [[2] * 4] * 4}, "theme.bad-flag"),
        (NURIKABE, {"positions": bits(".... " * 4)}, "theme.no-positions"),
        (NURIKABE, {"clues": numbers("2... .... .... ...."), "values": [3]}, "theme.clue-not-in-values"),
        (
            CHOCO,
            {"clues": numbers("2... " * 4), "positions": bits(".#.. " * 4)},
            "theme.clue-not-in-positions",
        ),
        (CHOCO, {"positions": bits(".#.. " * 4), "symmetry": "turn"}, "theme.positions-not-symmetric"),
        (NURIKABE, {"values": [1]}, "generate.nurikabe.only-ones"),
        (
            NURIKABE,
            {"clues": numbers(".2.. .... .... ...."), "symmetry": "mirror"},
            "generate.nurikabe.clues-touch",
        ),
        (NURIKABE, {"positions": bits(".#.. #... .... ....")}, "generate.nurikabe.sea-cut"),
        (NURIKABE, {"clues": numbers("9... .... .... ...9")}, "generate.nurikabe.too-much-land"),
        (NURIKABE, {"positions": bits("#... .... .... ...."), "values": [2]}, "generate.nurikabe.pool"),
        (NURIKABE, {"values": [5], "symmetry": "both"}, "generate.nurikabe.too-much-land"),
        (CHOCO, {"gray": bits("#.#. " * 4), "values": [5, 6]}, "generate.double-choco.fields-too-small"),
        (CHOCO, {"values": [9]}, "generate.double-choco.numbers-too-large"),
        (CHOCO, {"gray": bits("#... " * 4)}, "generate.double-choco.unbalanced"),
        (
            CHOCO,
            {"gray": bits("#.#. " * 4), "clues": numbers("5... .... .... ....")},
            "generate.double-choco.field-too-small",
        ),
    ],
)
def test_a_bad_or_impossible_theme_is_refused_at_once(kind, theme, reason):
    assert refusal(BadField, checked_spec, kind, 4, 4, "easy", theme=theme)[0] == reason


@pytest.mark.parametrize(
    ("kind", "values", "technique", "reason"),
    [
        (NURIKABE, [1], "sea-bridge", "ones-need-no-technique"),
        (NURIKABE, [1], "no-pool", "ones-need-no-technique"),
        (NURIKABE, [1], "what-if", "ones-need-no-technique"),
        (NURIKABE, [2, 3], "clue-one", "technique-needs-ones"),
        (CHOCO, [2], "different-numbers", "technique-needs-two-values"),
    ],
)
def test_a_technique_that_the_values_rule_out_is_refused(kind, values, technique, reason):
    cause = refusal(BadField, checked_spec, kind, 6, 4, theme={"values": values, "technique": technique})
    assert cause == (f"generate.{kind}.{reason}", {"technique": technique})


def test_ones_need_just_the_techniques_that_are_not_refused():
    assert set(grade(made(NURIKABE, {"values": [1], "technique": "walled-in"})).techniques) == set(
        TECHNIQUES_OF_ONES
    )


def test_a_gray_that_no_rooms_can_fill_is_refused():
    cause = refusal(
        BadField,
        generate,
        CHOCO,
        4,
        4,
        theme={"gray": bits("#### #### .... ...."), "clues": numbers("1... .... .... ....")},
    )
    assert cause == ("generate.double-choco.no-rooms", {"has_clues": True})


def test_a_level_is_needed_without_a_theme():
    assert refusal(BadField, generate, NURIKABE, 5, 5)[0] == "generate.bad-level"


def test_symmetric_adds_a_turn_to_the_theme():
    assert checked_spec(NURIKABE, 7, 7, None, True, {"symmetry": "mirror"}).theme.symmetry == "both"
    assert (
        refusal(BadField, checked_spec, NURIKABE, 7, 7, None, True, {"symmetry": "none"})[0]
        == "theme.symmetric-and-none"
    )


@pytest.mark.parametrize(
    ("part", "value"), [("values", [7]), ("technique", "either-way")], ids=["values", "technique"]
)
def test_a_tiny_board_gives_up_on_a_theme_and_says_what_to_loosen(monkeypatch, part, value):
    monkeypatch.setattr(search, "MOST_ATTEMPTS_AT_TINY_THEME", 3)
    with pytest.raises(BadField) as raised:
        generate(NURIKABE, 4, 4, theme={part: value, "symmetry": "turn"}, seed=0)
    assert raised.value.cause.arguments["cause"].id == "generate.out-of-attempts"
    assert [way.arguments["part"] for way in raised.value.cause.arguments["ways"]] == [part, "symmetry"]


def test_running_out_of_time_says_what_to_loosen():
    with pytest.raises(OutOfTime) as raised:
        generate(NURIKABE, 20, 20, "expert", theme={"values": [2], "symmetry": "turn"}, time_limit=0.01)
    ways = raised.value.cause.arguments["ways"]
    assert [way.arguments["part"] for way in ways] == ["level", "values", "symmetry"]
