import pytest

from kabe_web.platform.keys import key_name


@pytest.mark.parametrize(
    ("event", "name"),
    [
        ({"key": "z", "ctrl": True}, "Ctrl+Z"),
        ({"key": "Z", "ctrl": True, "shift": True}, "Ctrl+Shift+Z"),
        ({"key": "\N{CYRILLIC SMALL LETTER YA}", "code": "KeyZ", "ctrl": True}, "Ctrl+Z"),
        ({"key": "T"}, "T"),
        ({"key": "?", "shift": True}, "?"),
        ({"key": "1", "shift": True}, "1"),
        ({"key": " "}, "Space"),
        ({"key": "ArrowUp", "shift": True}, "Shift+ArrowUp"),
        ({"key": "ArrowLeft", "alt": True}, "Alt+ArrowLeft"),
    ],
)
def test_key_names(event, name):
    assert key_name(**event) == name
