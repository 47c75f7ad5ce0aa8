"""Grids in the forms that people have, and what the reader says when a text can mean two things."""

import itertools
import random
from contextlib import suppress

import pytest

from kabe_rules import DoubleChoco, KabeError, Nurikabe, TooLarge, parse, read, write
from tests.rules.formats.retyping import FORMS, retyped

PUZZLES = [
    read("6x5:a2b1a.f.Bc3a.f.b1b2"),
    read("5x5:3c2.e.b1b.e.a4b1"),
    read("nurikabe/5/4/g2m.h3k1g"),
    read("6x3:3b2b.f.b1b3:e4.a4.14"),
]


def note_names(parsed):
    return [note.id.removeprefix("format.grid.note.") for note in parsed.note_messages]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_puzzle_that_was_typed(form):
    texts = {puzzle: text for puzzle in PUZZLES if (text := retyped(puzzle, form))}
    assert texts
    for puzzle, text in texts.items():
        assert read(text) == read(text.replace("\n", "\r\n"), puzzle.kind) == puzzle, text


@pytest.mark.parametrize(
    ("text", "puzzle", "notes"),
    [
        ("3 4  \n     \n    1\n 2   ", "5x4:3a4b.e.d1.a2c", []),
        ("3 4\n3\n\n 2 1", "4x3:3c.d.a2a1", ["size"]),
        ("| | | |\n|-|-|-|\n|2| | |\n| | | |\n| | |1|", "3x3:2b.c.b1", ["blank-head"]),
        ("|2|-|-|\n|-|-|-|\n|-|-|1|", "3x3:2b.c.b1", []),
        ("| 2 | - | - |\n|-|-|-|\n| - | - | - |\n| - | - | 1 |", "3x3:2b.c.b1", []),
        ("2 |   |  \n  |   |  \n  |   | 1", "3x3:2b.c.b1", []),
        ("+-+-+-+\n|2    |\n+ + + +\n|     |\n+ + + +\n|    1|\n+-+-+-+", "3x3:2b.c.b1", []),
        ("#####\n#2..#\n#...#\n#..1#\n#####", "3x3:2b.c.b1", []),
        ("  a b c\n3 2 . .\n2 . . .\n1 . . 1", "3x3:2b.c.b1", ["labels"]),
        ("    12\n   3 \n     \n4  4 ", "5x4:dC.c3a.e.4b4a", []),
        ("4 4 \n    \n 1  \n    \n2  1", "4x5:4a4a.d.a1b.d.2b1", []),
        ("    \n    \n    \n11   ", "4x4:d.d.d.Bc", []),
        ("|A10         |\n|            |\n|            |\n|         B 1|", "4x4:Ac.d.d.c1", ["wide-cells"]),
        (",1,2,3\n1,2,,\n2,,,\n3,,,1\n,,,\n,,,", "3x3:2b.c.b1", ["labels"]),
        ("   2        \n            \n           3", "12x3:c2h.l.k3", ["unlikely"]),
        ("2,0,0,\n0,0,0,\n0,0,1,", "3x3:2b.c.b1", []),
        ("2,,\n,,\n,,1\n,,\n,,", "3x5:2b.c.b1.c.c", ["empty-margin"]),
        ("4,,,\n,,,\n,,,1\n\n,1,,", "4x4:4c.d.c1.a1b", ["empty-line"]),
        (",,2,\n,,,\n10,,,\n,,,1", "4x4:b2a.d.Ac.c1", []),
        ("2..\n...\n..2\nSolution:\n2.#\n###\n#.2", "3x3:2b.c.b2", ["answer"]),
        ("2..\n...\n..2\n2.#\n###\n#.2", "3x3:2b.c.b2", ["answer"]),
        ("2..\n...\n..2\n\n001\n111\n100", "3x3:2b.c.b2", ["answer"]),
        ("3.....2.1......1", "4x4:3c.b2a.1c.c1", ["one-line"]),
        ("3.....2.1.", "10x1:3e2a1a", ["unlikely"]),
        ("3 4 2\n0 0 3\n2 3 2", "4x3:3c.d.c2", ["clue-list"]),
        ("4 4\n1 1 3\n3 3 2", "4x4:3c.d.b2a.d", ["clue-list", "two-readings"]),
        ("1 2 .\n. 3 .\n. . .", "3x3:12a.a3a.c", ["unlikely"]),
    ],
)
def test_the_plausible_reading_wins_and_a_doubt_is_told(text, puzzle, notes):
    parsed = parse(text)
    assert (parsed.puzzle, note_names(parsed)) == (read(puzzle), notes)


def test_the_labels_of_a_wide_sheet_are_no_title():
    puzzle = read("30x3:zd.2zc.zc3")
    assert read(retyped(puzzle, "sheet with a head of letters")) == puzzle


def test_every_tiny_board_reads_back_with_no_kind_given_and_no_note():
    for width, height in [(1, 1), (2, 1), (1, 2), (3, 1), (1, 3)]:
        for clues in itertools.product([0, 1, 2], repeat=width * height):
            grays = itertools.product([0, 1], repeat=width * height)
            for puzzle in [
                Nurikabe(width, height, clues),
                *(DoubleChoco(width, height, clues, g) for g in grays),
            ]:
                parsed = parse(write(puzzle, "text"))
                assert (parsed.puzzle, parsed.notes) == (puzzle, [])


def test_a_damaged_form_is_read_or_gets_our_own_error():
    rng, count = random.Random(3), 0
    texts = [text for form in FORMS for puzzle in PUZZLES if (text := retyped(puzzle, form))]
    for _ in range(1000):
        text = list(rng.choice(texts))
        at = rng.randrange(len(text))
        text[at : at + rng.choice([0, 1, 30])] = rng.choices('01a|+-=, \n[]"<#', k=rng.randint(0, 2))
        with suppress(KabeError):
            count += bool(read("".join(text)))
    assert 100 < count < 900


@pytest.mark.parametrize("piece", ["http://a\n", "1,", "1,1,1\n", "[[1,1],", "<puzzle>", "1," * 300 + "\n"])
def test_a_megabyte_of_anything_is_too_large(piece):
    with pytest.raises(TooLarge):
        read(piece * (10**6 // len(piece)))


def test_a_link_of_nothing_but_escapes_is_too_large():
    with pytest.raises(TooLarge):
        read("https://puzz.link/p?nurikabe/2/2/4i/" + "%41" * 300_000)


def test_a_pzprv3_file_gives_its_author():
    assert (
        parse('pzprv3/nurikabe/1/2/1 ./\ninfo:{\n "metadata": {"author": "A. Setter"}\n}').author
        == "A. Setter"
    )
