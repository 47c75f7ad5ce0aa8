"""The arguments and options that several commands share."""

import math
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from kabe_rules import KINDS
from kabe_rules.text.catalogue import ENGLISH, LANGUAGES
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server.command_language import choose_language
from kabe_server.settings import core_count

Command = TypeVar("Command", bound=Callable[..., Any])


class Seconds(click.FloatRange):
    """A number of seconds within a range. click's own ranges would let NaN through."""

    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds: float = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail(Message("cli.input.not-a-number", value=value).render(), param, ctx)
        return seconds


def time_limit_option(default: float) -> Callable[[Command], Command]:
    return click.option(
        "--time-limit",
        type=Seconds(0, min_open=True),
        default=default,
        show_default=True,
        help="For each puzzle.",
    )


def _writable(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    """Check the path now, and not after an hour of generating."""
    if name == "" or (name == "-" and sys.stdout.isatty()):
        raise click.BadParameter(Message("cli.input.no-output").render())
    if name and name != "-" and not Path(name).exists():
        folder = Path(name).parent
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise click.BadParameter(Message("cli.input.bad-folder", folder=quoted(str(folder))).render())
    return name


def pdf_option(*names: str, **settings: Any) -> Callable[[Command], Command]:
    path = click.Path(dir_okay=False, writable=True, allow_dash=True)
    return click.option(*names, type=path, callback=_writable, **settings)


json_option = click.option("--json", "as_json", is_flag=True, help="Print the API's reply.")
board_option = click.option("--board", metavar="BOARD", help="Marks: a JSON board, or a file that holds one.")
language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES),
    default=ENGLISH,
    show_default=True,
    callback=choose_language,
    help="The language of the sentences.",
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=core_count,
    help="Processes to use.  [default: all cores]",
)


def list_options(command: Command) -> Command:
    """Add the options of a command that takes many puzzles."""
    lines = click.option("--lines", is_flag=True, help="A puzzle on each line, even if there is only one.")
    table = click.option("--csv", "as_csv", is_flag=True, help="Print a table, with a row for each puzzle.")
    return lines(table(json_option(command)))


def puzzle_command(command: Callable[..., None]) -> click.Command:
    """Make a command whose `source` is a file, the text of a puzzle, or - for standard input."""
    with_kind = click.option("--kind", type=click.Choice(KINDS), help="The kind, if the text does not say.")
    epilog = "PUZZLE is a file, a picture, a descriptor, a link, or - for standard input."
    with_source = click.argument("source", metavar="PUZZLE")
    return click.command(epilog=epilog)(with_source(with_kind(command)))
