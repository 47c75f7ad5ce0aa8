"""How a command ends when it has no verdict. Left to click, all of these would give 1, a verdict's status."""

import contextlib
import os
import sys
from collections.abc import Iterator

import click

from kabe_rules import KabeError
from kabe_server.errors import Unavailable

FAILED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class Failure(click.ClickException):
    exit_code = FAILED


@contextlib.contextmanager
def reporting_errors() -> Iterator[None]:
    """Turns what can go wrong into a line of text and an exit status."""
    try:
        yield
    except (KabeError, Unavailable) as error:
        raise Failure(str(error)) from None
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        _drop_output()
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        _drop_output()
        place = f"cannot use {error.filename}" if error.filename else "input or output failed"
        raise Failure(f"{place}: {error.strerror or error}") from None


def _drop_output() -> None:
    """Python would try again to write it when it exits, and fail aloud."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
