import random
from urllib.parse import unquote

import pytest

from kabe_rules import BadBoard, Board, read
from kabe_rules.formats import play_address
from kabe_web.model.addresses import Route, read_marks, with_marks


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        ("", ("home", "", "")),
        ("#/", ("home", "", "")),
        ("#/puzzles/nurikabe?level=hard", ("puzzles", "nurikabe", "")),
        ("#/nurikabe/12", ("nurikabe", "12", "")),
        ("https://example.org/kabe/#/rules", ("rules", "", "")),
        (
            "#/play/https://puzz.link/p?nurikabe/2/1/1g?marks=1s",
            ("play", "https://puzz.link/p?nurikabe/2/1/1g", "1s"),
        ),
    ],
)
def test_the_parts_of_an_address(address, parts):
    route = Route(address)
    assert (route.name, route.argument, route.marks) == parts


@pytest.mark.parametrize(
    "text", ["3x2:2e", "4x2:2c.b11:d.2", "nurikabe/5/2/.+100n", "dbchoco/2/2/k.h2", "1x1:a:0"]
)
def test_an_address_carries_any_puzzle_with_any_marks(text):
    puzzle, rng = read(text), random.Random(text)
    board = Board([rng.randrange(3) for _ in range(puzzle.slot_count)])
    route = Route(with_marks(play_address(puzzle), board))
    assert read(unquote(route.argument)) == puzzle
    assert read_marks(puzzle, route.marks) == board


def test_links_of_the_first_release_keep_their_meaning():
    assert str(read_marks(read("4x2:2g"), "1z0m")) == "..#...##"


@pytest.mark.parametrize("marks", ["1aa", "1aaaa", "1aA.", "2aaa", "1" + "a" * 99])
def test_marks_that_do_not_fit_are_refused(marks):
    with pytest.raises(BadBoard):
        read_marks(read("4x2:2g"), marks)
