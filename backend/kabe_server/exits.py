"""How a command ends when it has no verdict: on bad input, an interrupt or a closed pipe.

Left to click, all of these would exit with 1, which a script would take for a verdict.
"""

import contextlib
import os
import sys
from collections.abc import Iterator

import click

from kabe_rules import KabeError
from kabe_rules.text.message import Message, rendered
from kabe_server.command_language import command_language
from kabe_server.errors import Unavailable

FAILED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class Failure(click.ClickException):
    """The command cannot go on. click prints the cause and exits with FAILED."""

    exit_code = FAILED

    def __init__(self, cause: Message | str) -> None:
        super().__init__(rendered(cause, command_language()))


@contextlib.contextmanager
def reporting_errors() -> Iterator[None]:
    """Turn whatever goes wrong within the block into a line of text and an exit status."""
    try:
        yield
    except (KabeError, Unavailable) as error:
        raise Failure(error.cause) from None
    except KeyboardInterrupt:
        click.echo(Message("exit.interrupted").render(command_language()), err=True)
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        _drop_output()
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        _drop_output()
        reason = error.strerror or str(error)
        if error.filename:
            raise Failure(Message("exit.file-failed", file=error.filename, reason=reason)) from None
        raise Failure(Message("exit.stream-failed", reason=reason)) from None


def _drop_output() -> None:
    """Discard output that cannot be written, or Python would try again at exit and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
