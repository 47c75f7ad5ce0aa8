import pytest

from kabe_rules import BadField
from kabe_web.model.sides import side_name, typed_side


@pytest.mark.parametrize("text", ["", "x", "-4", "4.5", "²", "1" * 5000])
def test_a_side_is_a_whole_number(text):
    assert typed_side("width", " 12 ") == 12
    with pytest.raises(BadField) as raised:
        typed_side("width", text)
    assert raised.value.cause.id == ("page.model.side-not-number" if text else "page.model.side-empty")
    assert raised.value.cause.arguments["side"] == side_name("width")
