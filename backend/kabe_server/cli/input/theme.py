"""The options of `kabe generate` that give a theme."""

import re
from typing import Any

import click

from kabe_rules import KabeError
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server.reading.decoding import decode_source
from kabe_server.settings import MAX_BODY_BYTES

NUMBERS = re.compile(r"\d{1,9}(\s*[, ]\s*\d{1,9})*", re.ASCII)


def read_theme(context: click.Context, parameter: click.Parameter, text: str | None) -> dict[str, Any] | None:
    """Read the theme's JSON from the argument itself, or from the file that it names."""
    if text is None:
        return None
    try:
        source = decode_source(text if text.lstrip().startswith("{") else _contents(text))
    except KabeError as error:
        raise click.BadParameter(Message("cli.generate.bad-theme", cause=error.cause).render()) from None
    if not isinstance(source, dict):
        raise click.BadParameter(Message("theme.not-an-object", value=quoted(source)).render())
    return source


def read_values(context: click.Context, parameter: click.Parameter, text: str | None) -> list[int] | None:
    if text is not None and not NUMBERS.fullmatch(text.strip()):
        raise click.BadParameter(Message("cli.generate.bad-values", value=quoted(text)).render())
    return None if text is None else [int(number) for number in re.findall(r"\d+", text)]


def size_of(theme: dict[str, Any]) -> tuple[int, int] | None:
    """Give the width and height of the theme's first table, if it has one."""
    for rows in theme.values():
        if isinstance(rows, list) and rows and isinstance(rows[0], list):
            return len(rows[0]), len(rows)
    return None


def _contents(name: str) -> bytes:
    try:
        with click.open_file(name, "rb") as file:
            return bytes(file.read(MAX_BODY_BYTES))
    except OSError as error:
        raise KabeError(f"{quoted(name)}: {error.strerror}") from None
