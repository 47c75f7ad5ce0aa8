"""Writing to the terminal or to a file, and exiting with a verdict."""

import json
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from kabe_rules.text.message import Message, rendered
from kabe_rules.text.words import printable
from kabe_server.command_language import command_language
from kabe_server.exits import Failure

GOOD_STATUSES = ("unique", "solved")
ASCII = str.maketrans("█░·│─" + "╵╶└╷┌├╴┘┴┐┤┬┼", "#:.|-" + "+" * 13)


def say(message: Message | str) -> None:
    """Print a line, in plain ASCII where the terminal cannot show box drawing."""
    text = rendered(message, command_language())
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        text = text.translate(ASCII).encode("ascii", "backslashreplace").decode()
    click.echo(text)


def say_aside(message: Message) -> None:
    """Print to standard error, so that the message stays out of a pipe or a file of results."""
    click.echo(message.render(command_language()), err=True)


def say_json(reply: dict[str, Any]) -> None:
    click.echo(json.dumps(reply))


def write_output(name: str, content: bytes) -> None:
    """Write bytes to the file, or to standard output for -, whatever the terminal's encoding."""
    if name == "-":
        click.echo(content, nl=False)
        return
    try:
        Path(name).write_bytes(content)
    except OSError as error:
        raise Failure(Message("cli.cannot-write", file=printable(name), reason=error.strerror)) from None


def numbered_file(name: str, line: int | None, suffix: str) -> str:
    """Name the file for one of many puzzles: `a.png` gives `a-3.png` for line 3, and a folder `3.png`."""
    if line is None:
        return name
    path = Path(name)
    return str(
        path / f"{line}{suffix}"
        if path.is_dir() or name.endswith(("/", os.sep))
        else path.with_stem(f"{path.stem}-{line}")
    )


def verdict_line(status: str) -> Message:
    """Give the status as the API spells it, and then what it means."""
    return Message("cli.verdict-line", status=status, verdict=Message(f"cli.verdict.{status}"))


def exit_with_verdict(status: str) -> NoReturn:
    """Exit with 0 for a unique puzzle or a solved board, and with 1 for any other verdict."""
    sys.exit(0 if status in GOOD_STATUSES else 1)


def progress_bar(transient: bool = False) -> Progress:
    """Make a progress bar on standard error, which shows only if that is a terminal."""
    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    shares_screen = sys.stdout.isatty()
    return Progress(
        *columns,
        console=console,
        transient=transient,
        redirect_stdout=shares_screen,
        disable=not console.is_terminal,
    )
