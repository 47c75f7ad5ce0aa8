import pytest

from kabe_engine.generator.traits import traits_of
from kabe_rules import DoubleChoco, Nurikabe


def nurikabe(clues):
    return Nurikabe(8, 8, [clues.get(cell, 0) for cell in range(64)])


def ids(puzzle):
    return [trait.id.removeprefix("trait.") for trait in traits_of(puzzle)]


CELLS = (0, 3, 13, 17, 28, 39, 42, 61)


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ((3,) * 8, "one-value"),
        ((2, 5) * 4, "few-values"),
        ((8, 1, 7, 2, 6, 3, 5, 4), "run"),
        ((1, 3, 5, 7) * 2, "odd"),
        ((2, 4, 6, 8) * 2, "even"),
        ((1, 2, 3, 4, 2, 3, 4, 15), "giant"),
        ((1, 2, 3, 4, 2, 3, 10, 11), "two-digits"),
        ((2, 2, 2, 2, 1, 3, 4, 6), "many"),
        ((3, 4, 5, 6, 3, 4, 5, 8), "at-least"),
        ((1, 2, 3, 4, 2, 3, 4, 6), "plain"),
        ((-1,) * 8, "plain"),
    ],
)
def test_the_numbers_are_named(numbers, expected):
    assert ids(nurikabe(dict(zip(CELLS, numbers, strict=True)))) == [expected]


@pytest.mark.parametrize(
    ("cells", "symmetry"),
    [
        ((1, 11, 20, 43, 52, 62), "turn"),
        ((1, 6, 18, 21, 40, 47), "mirror"),
        ((1, 6, 57, 62, 18, 21, 42, 45), "both"),
    ],
)
def test_symmetry_is_named(cells, symmetry):
    (trait,) = traits_of(nurikabe(dict(zip(cells, (1, 2, 3, 4, 6, 6, 2, 2), strict=False))))
    assert (trait.id, trait.arguments) == ("trait.symmetric-clues", {"symmetry": symmetry})


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ((0, 7, 56, 63, 11, 26, 37, 43), "corners"),
        ((9, 12, 22, 26, 37, 41, 51, 53), "clear-rim"),
        ((1, 4, 15, 16, 39, 40, 58, 61), "rim"),
        ((0, 6, 11, 25, 29, 43, 47, 57), "chessboard"),
        ((0, 2, 4, 23, 25, 41, 43, 45), "figures"),
        ((0, 9, 5, 12, 26, 33, 46, 55), "diagonal-pairs"),
    ],
)
def test_the_places_are_named(cells, expected):
    assert ids(nurikabe(dict(zip(cells, (1, 2, 3, 4, 2, 3, 4, 6), strict=True)))) == [expected]


def test_only_the_most_striking_pattern_of_the_gray_is_named():
    assert ids(DoubleChoco(4, 4, [0] * 16, [1, 1, 0, 0] * 4)) == ["stripes"]
