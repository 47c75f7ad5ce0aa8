"""Messages in a short form, so that a test can state an id and its arguments in one line."""

import pytest

from kabe_rules.text.message import Message


def outline(message):
    """Return (id, arguments). A place becomes (row, column), a clue (text, place) and a quote its text."""
    return message.id, {name: _short(value) for name, value in message.arguments.items()}


def refusal(error_type, function, *arguments, **options):
    """Call a function that must raise this error, and return the outline of the error's cause."""
    with pytest.raises(error_type) as caught:
        function(*arguments, **options)
    return outline(caught.value.cause)


def _short(value):
    if isinstance(value, list):
        return [_short(item) for item in value]
    if not isinstance(value, Message):
        return value
    message_id, arguments = outline(value)
    if message_id == "cell.place":
        return arguments["row"], arguments["column"]
    if message_id == "cell.clue":
        return arguments["clue"], arguments["place"]
    return (
        arguments["text"]
        if message_id == "value.text"
        else (message_id, arguments)
        if arguments
        else message_id
    )
