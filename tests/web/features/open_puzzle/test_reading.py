"""What the entry box takes for a puzzle, and what it takes for a slip."""

import pytest

from kabe_rules import KINDS, KabeError, read, write
from kabe_web.features.open_puzzle.reading import read_entry

SLIPS = ["xxx", "???", "10x10", "1.5", "12/25", "1/2/3", "1,5", "3 4", "+", "1.5\n", "Monday\n1.5"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("text", "cause"),
    [*[(text, "not-a-puzzle") for text in SLIPS], ("xxx\nxxx", "no-numbers"), (".../.../...", "no-numbers")],
)
def test_a_slip_is_refused_although_the_library_reads_it(text, cause, kind):
    read(text)
    with pytest.raises(KabeError) as refusal:
        read_entry(text, kind)
    assert refusal.value.cause.id == f"page.open-puzzle.{cause}"


@pytest.mark.parametrize("to", ["descriptor", "puzzlink", "pzprv3", "text"])
@pytest.mark.parametrize("text", ["3x1:1a1", "1x2:1a", "3x3:d1d", "2x1:1a:8"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_smallest_boards_open_from_every_export_whichever_kind_is_open(kind, text, to):
    puzzle = read(text)
    parsed = read_entry(write(puzzle, to), kind)
    assert parsed.puzzle == puzzle
    is_told = "page.open-puzzle.other-kind" in [note.id for note in parsed.note_messages]
    assert is_told == (kind != puzzle.kind)


@pytest.mark.parametrize("text", [".../.1./...", "nurikabe/2/1/1g", "#/play/2x1%3A1a", "1\t\n\t"])
def test_short_texts_that_are_surely_puzzles(text):
    assert read_entry(text, "nurikabe").puzzle == read(text)
