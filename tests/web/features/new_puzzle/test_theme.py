import pytest

from kabe_rules import UNKNOWN, BadField, DoubleChoco
from kabe_web.features.new_puzzle.puzzle_spec import generate_request
from kabe_web.features.new_puzzle.theme import draft_theme, typed_values


@pytest.mark.parametrize(
    ("text", "values"),
    [("", []), (" 3 ", [3]), ("4, 2 2", [2, 4]), ("2 - 4,9", [2, 3, 4, 9]), ("１、３〜４", [1, 3, 4])],  # noqa: RUF001
)
def test_numbers_and_ranges_are_read(text, values):
    assert typed_values(text) == values


@pytest.mark.parametrize("text", ["0", "three", "4-2", "1-2-3", "-3", "1-99999999", "2.5"])
def test_other_text_is_refused(text):
    with pytest.raises(BadField) as caught:
        typed_values(text)
    assert caught.value.cause.id == "page.new-puzzle.bad-values"


def test_a_draft_gives_its_numbers_and_on_request_its_positions_and_gray():
    draft = DoubleChoco(2, 2, [2, 0, 0, UNKNOWN], [1, 1, 0, 0])
    numbers = {"clues": [[2, None], [None, None]]}
    assert draft_theme(draft, False, False) == numbers
    assert draft_theme(draft, True, True) == {
        **numbers,
        "positions": [[1, 0], [0, 1]],
        "gray": [[1, 1], [0, 0]],
    }


def test_a_request_without_a_level_has_a_theme():
    size = {"kind": "nurikabe", "width": 6, "height": 6}
    assert generate_request({**size, "level": "easy", "symmetric": True}, {}) == {**size, "level": "easy"}
    assert generate_request({**size, "level": ""}, {}) == {**size, "theme": {}}
