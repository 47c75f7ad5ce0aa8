"""Checking which message an error or an output holds, without spelling out its English."""

import contextlib

import pytest

from kabe_rules.text.message import Message


@contextlib.contextmanager
def raises_message(error_type, message_id, /, **arguments):
    """Expect an error whose cause has this id, and at least these arguments."""
    with pytest.raises(error_type) as raised:
        yield
    cause = raised.value.cause
    assert (cause.id, {name: cause.arguments[name] for name in arguments}) == (message_id, arguments)


def said(message_id, /, **arguments):
    """The words of a message, for finding in a reply or an output, where only words are left."""
    return Message(message_id, **arguments).render()
