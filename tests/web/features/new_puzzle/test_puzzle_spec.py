import pytest

from kabe_engine.generator import generate
from kabe_rules import BadField
from kabe_rules.text.message import Message
from kabe_web.features.new_puzzle.puzzle_spec import DEFAULT_SPEC, remembered_spec, side_to_generate


def test_a_damaged_record_keeps_what_is_sound():
    assert remembered_spec("x") == remembered_spec({"level": "absurd"}) == DEFAULT_SPEC
    assert remembered_spec({"width": 7, "height": True, "level": [], "kind": "x"}) == {
        **DEFAULT_SPEC,
        "width": 7,
    }


def test_the_dialog_takes_just_the_sides_that_the_generator_does():
    least, most = generate.SMALLEST_SIDE, generate.LARGEST_SIDE
    assert [side_to_generate("height", str(side)) for side in (least, most)] == [least, most]
    assert str(Message("markup.new-puzzle.range")) == f"{least} to {most}"
    for side in (least - 1, most + 1):
        with pytest.raises(BadField) as raised:
            side_to_generate("height", str(side))
        assert (raised.value.cause.id, raised.value.cause.arguments["number"]) == (
            "page.new-puzzle.side-range",
            side,
        )
