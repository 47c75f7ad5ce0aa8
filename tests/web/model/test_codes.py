import pytest

from kabe_rules.text.catalogue import add_package
from kabe_web.model.codes import is_code, typed_code

FULL_WIDTH_12 = "\uff11\uff12"
add_package("kabe_web")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, ("nurikabe", "12")) for text in ("12", " 12\r\n", "#12", "12.", "Nurikabe 12")],
        *[(text, ("nurikabe", "12")) for text in (FULL_WIDTH_12, "12\t", "\t12\t\r\n", "\u300012\u200b")],
        *[(text, ("double-choco", "12")) for text in ("Double Choco 12", "double-choco  #12")],
        *[(text, ("nurikabe", "daily")) for text in ("daily", "Daily", "TODAY")],
        ("2027-01-04", ("nurikabe", "2027-01-04")),
        *[
            (text, None)
            for text in ("", "#", "3x2:2e", "2 . .", "2\t\n\t", "2.\n..", "nurikabe/2/1/1g", "#/nurikabe/1")
        ],
    ],
)
def test_codes_as_people_type_them(text, expected):
    assert typed_code(text, "nurikabe") == expected


def test_a_negative_number_is_a_bad_code_and_not_a_grid():
    _, code = typed_code("-1", "nurikabe")
    assert not is_code(code)
