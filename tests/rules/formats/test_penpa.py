"""Penpa+ links. Those that Kabe did not write are packed here with zlib, apart from Kabe's own packing."""

import base64
import json
import random
import zlib
from urllib.parse import quote

import pytest

from kabe_rules import BadPuzzle, TooLarge, parse, read, write
from kabe_rules.formats.json_text import decode_json
from kabe_rules.formats.penpa.deflate import Damaged, deflate, inflate
from tests.rules.causes import refusal

NURIKABE = read("3x2:2b.b1")
NUMBERS = {"16": ["2", 1, "1"], "25": [1, 1, "1"]}
"""With 3 columns and 2 rows, the cells are 16 to 18 and 23 to 25, and each kind of point has 42 numbers."""
CELLS = [16, 1, 1, 5, 1, 1]


def packed(data, level=9):
    packer = zlib.compressobj(level, wbits=-15)
    return packer.compress(data) + packer.flush()


def link(question=None, answer=None, *, grid="square,3,2", turn="0,1,1", title="", tags=(), cells=CELLS):
    lines = [f"{grid},38,{turn},152,114,0,0,0,0,0,0,Title: {title},Author: Ana%2C Bo,,", "[0,0,0,0]", "{}"]
    layers = [{"surface": {}, "number": NUMBERS, **(question or {})}, answer or {}]
    lines += [*map(json.dumps, [*layers, cells]), *[""] * 11, json.dumps(list(tags))]
    return "https://example.org/#m=edit&p=" + base64.b64encode(packed("\n".join(lines).encode())).decode()


def note_ids(parsed):
    return [note.id for note in parsed.note_messages]


@pytest.mark.parametrize("level", [0, 1, 9])
def test_deflate_agrees_with_zlib_both_ways(level):
    rng = random.Random(level)
    for size in (0, 1, 300, 40_000):
        words = [rng.randbytes(rng.choice([1, 3, 20])) * rng.choice([1, 1, 90]) for _ in range(60)]
        data = b"".join(rng.choices(words, k=size))[:size]
        assert bytes(inflate(list(packed(data, level)), size)) == data
        assert zlib.decompress(bytes(deflate(list(data))), -15) == data


def test_damaged_deflate_is_refused_or_read_as_zlib_reads_it():
    rng, whole, refused = random.Random(1), packed(" ".join(map(str, range(90))).encode()), 0
    for _ in range(300):
        data = bytearray(whole)
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            expected = zlib.decompress(data, -15)
        except zlib.error:
            try:
                inflate(list(data), 10_000)
            except Damaged:
                refused += 1
        else:
            assert bytes(inflate(list(data), 10_000)) == expected
    assert refused > 20


def test_json_is_decoded_as_the_standard_library_does():
    value = {"a": [1, -2, None, True, {"b": '\\"[,]: \n壁'}], "": {}, "c\\": []}
    assert decode_json(json.dumps(value) + " more") == value


def test_the_title_and_the_author_are_read_and_the_title_names_the_kind():
    parsed = parse(link(title="Nurikabe%2C\x1b 壁"))
    assert (parsed.puzzle, parsed.title, parsed.author, parsed.notes) == (
        NURIKABE,
        "Nurikabe, 壁",
        "Ana, Bo",
        [],
    )


@pytest.mark.parametrize("to", ["penpa", "json"])
def test_the_title_and_the_author_are_written(to):
    title, author = 'zS "surface", null \\ 壁', "zZ"
    text = write(NURIKABE, to, title=title + "\n", author=author)
    parsed = parse(json.loads(text) if to == "json" else text)
    assert (parsed.puzzle, parsed.title, parsed.author) == (NURIKABE, title, author)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.partition("#")[2],
        lambda text: text.replace("#", "?").rstrip("=") + "&a=AAAA",
        lambda text: quote(text, safe=""),
        lambda text: f"Try this:\n<{text[:60]}\n{text[60:]}>.",
        lambda text: text.replace("+", " "),
        lambda text: "https://example.org/penpa-edit/?m=solve&p=" + write(NURIKABE, "puzzlink"),
    ],
)
def test_a_link_is_read_as_people_keep_it(change):
    assert read(change(link())) == NURIKABE


@pytest.mark.parametrize(
    ("turn", "shown"), [("90,1,1", "2x3:a2.b.1a"), ("90,-1,1", "2x3:2a.b.a1"), ("0,1,-1", "3x2:b1.2b")]
)
def test_a_drawing_is_read_as_it_is_shown(turn, shown):
    assert read(link(turn=turn)) == read(shown)


def test_marks_on_cells():
    answer = {
        "surface": {"18": 1, "17": 2},
        "symbol": {"23": [8, "ox_B", 2]},
        "number": {"24": ["a", 2, "1"]},
    }
    parsed = parse(link({"surface": {"24": 4}}, answer, tags=["nurikabe"]))
    assert parsed.puzzle.board_to_dict(parsed.board) == {"cells": ["..#", ".#."]}
    assert note_ids(parsed) == ["format.penpa.note.other-marks"]


def test_shading_makes_a_double_choco_whose_marks_are_on_edges():
    question = {"surface": {"16": 3, "17": 3, "18": 8}, "lineE": {"50,51": 2}}  # with a piece of its frame
    parsed = parse(link(question, {"lineE": {"51,58": 3, "59,60": 3, "149": 98}, "line": {"16,23": 40}}))
    assert parsed.puzzle == read("3x2:2b.b1:e.0")
    assert parsed.puzzle.board_to_dict(parsed.board) == {"right": ["#-", ".-"], "down": [".-#"]}
    assert note_ids(parsed) == ["format.penpa.note.no-genre"]


@pytest.mark.parametrize(
    ("text", "cause", "name"),
    [
        (link(grid="hex,3,2"), "format.penpa.other-grid", "hex"),
        (link(tags=["fillomino"]), "kind.unknown-in-text", "fillomino"),
        (link(title="Easy Shikaku"), "kind.unknown-in-text", "Shikaku"),
        (link({"thermo": [[16, 17]]}), "format.penpa.other-item", "thermo"),
        (link({"lineE": {"51,58": 2}}), "format.penpa.other-item", "lineE"),
        (link({"number": {"9": ["3", 1, "1"]}}), "format.penpa.other-item", "number"),
        (link({"number": {"16": ["12", 1, "4"]}}), "format.penpa.other-item", "number"),
        (link({"number": {"16": ["A", 1, "1"]}}), "format.bad-cell", "A"),
        (
            link({"number": {"16": [1, 1, "1"], "17": [2, 1, "1"]}}),
            "format.penpa.unlikely",
            "kind-name.nurikabe",
        ),
        (link(cells=[16, 1, 1, 5, 2]), "format.penpa.holes", None),
        (link(cells=json.loads("[" * 50 + "]" * 50)), "format.penpa.damaged", None),
        (link()[:-30], "format.penpa.damaged", None),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_what_is_not_our_puzzle_is_refused_by_name(text, cause, name):
    found, arguments = refusal(BadPuzzle, read, text)
    assert (found, name in [None, *arguments.values()]) == (cause, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("m=edit&p=" + base64.b64encode(packed(b"0" * 2_000_000)).decode(), "format.penpa.too-compressed"),
        ("m=edit&p=" + "A" * 400_000, "format.penpa.too-long"),
        (link(grid="square,1000000,1000000", cells=[0, 10**12]), "size.side-too-long"),
    ],
    ids=["compressed", "long", "wide"],
)
def test_a_link_past_a_limit_is_refused(text, cause):
    assert refusal(TooLarge, read, text)[0] == cause
