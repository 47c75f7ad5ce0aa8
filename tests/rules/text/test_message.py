import pickle

import pytest
from babel import Locale

from kabe_rules import BadPuzzle
from kabe_rules.text import catalogue
from kabe_rules.text.message import Message
from kabe_rules.text.plurals import plural_category
from kabe_rules.text.template import parse_template

CELLS = "{n, plural, =0 {no cell} one {# cell} other {# {colour, select, gray {gray} other {white}} cells}}"


@pytest.mark.parametrize(
    ("template", "arguments", "text"),
    [
        ("plain #1, with a comma", {}, "plain #1, with a comma"),
        ("{a}{b}", {"a": 1, "b": "{a}"}, "1{a}"),
        ("{a, capital}!", {"a": Message("cell.place", row=2, column=5)}, "Row 2, column 5!"),
        (CELLS, {"n": 0}, "no cell"),
        (CELLS, {"n": 1}, "1 cell"),
        (CELLS, {"n": 3, "colour": "gray"}, "3 gray cells"),
        (CELLS, {"n": 3, "colour": "pink"}, "3 white cells"),
        ("{on, select, true {yes} other {}}", {"on": True}, "yes"),
        ("{on, select, true {yes} other {}}", {"on": False}, ""),
        ("{items, list, and}", {"items": []}, ""),
        ("{items, list, and}", {"items": [1]}, "1"),
        ("{items, list, or}", {"items": [1, 2]}, "1 or 2"),
        ("{items, list, and}", {"items": [1, 2, "x"]}, "1, 2 and x"),
    ],
)
def test_a_template_is_filled_in(monkeypatch, template, arguments, text):
    monkeypatch.setitem(catalogue._parsed.setdefault("en", {}), "trial", parse_template(template))
    assert Message("trial", **arguments).render() == text


@pytest.mark.parametrize("template", ["{a", "a}", "{a, bold}", "{a, plural, one {x}}", "{a, select, other}"])
def test_a_faulty_template_is_refused(template):
    with pytest.raises(ValueError, match=r"brace|style|other"):
        parse_template(template)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_plurals_follow_the_unicode_rules(language):
    for number in [*range(-2, 125), 0.5, 1.5]:
        assert plural_category(number, language) == Locale(language).plural_form(number)


def test_an_error_keeps_its_message_across_processes():
    cause = Message("cell.place", row=2, column=5)
    error = pickle.loads(pickle.dumps(BadPuzzle(cause)))
    assert (error.cause, str(error)) == (cause, "row 2, column 5")
