"""What the puzzle commands read: their PUZZLE argument and the options that go with it."""

import functools
import os
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from kabe_engine import OutOfTime
from kabe_rules import KINDS, BadBoard, BadField, BadPuzzle, Board, KabeError, Puzzle, TooLarge, parse
from kabe_rules.formats.parsed import Parsed
from kabe_rules.words import quoted
from kabe_server.errors import Unavailable
from kabe_server.settings import MAX_BODY_BYTES
from kabe_server.sources import decode_source

Command = TypeVar("Command", bound=Callable[..., Any])

FILE_SUFFIXES = (".txt", ".json", ".jsonl", ".csv", ".tsv")


class BadInput(click.ClickException):
    exit_code = 2


class Seconds(click.FloatRange):
    """click's ranges let NaN through."""

    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds: float = super().convert(value, param, ctx)
        return seconds if seconds > 0 else self.fail(f"{value} is not a number above 0", param, ctx)


def time_limit_option(default: float) -> Callable[[Command], Command]:
    kind = Seconds(0, min_open=True)
    return click.option(
        "--time-limit", type=kind, default=default, show_default=True, help="For each puzzle."
    )


json_option = click.option("--json", "as_json", is_flag=True, help="Print the API's reply.")
board_option = click.option("--board", metavar="BOARD", help="Marks: a JSON board, or a file that holds one.")


def reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Turns Kabe's errors into a line of text and an exit status."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except KabeError as error:
            raise BadInput(str(error)) from None
        except (OutOfTime, Unavailable) as error:
            raise click.ClickException(str(error)) from None

    return run


def puzzle_command(command: Callable[..., None]) -> click.Command:
    """A command whose `source` is a file, the text of a puzzle, or - for standard input."""
    with_kind = click.option("--kind", type=click.Choice(KINDS), help="The kind, if the text does not say.")
    epilog = "PUZZLE is a file, a descriptor, a puzz.link link, or - for standard input."
    with_source = click.argument("source", metavar="PUZZLE")
    return click.command(epilog=epilog)(with_source(with_kind(reporting_errors(command))))


def open_source(source: str) -> BinaryIO:
    """The bytes of the file that the argument names, or else of the argument itself."""
    if source == "-":
        return sys.stdin.buffer
    if os.path.lexists(source) or (source.lower().endswith(FILE_SUFFIXES) and "?" not in source):
        try:
            return Path(source).open("rb")
        except OSError as error:
            raise KabeError(f"cannot read {quoted(Path(source).name)}: {error.strerror}") from None
    return BytesIO(os.fsencode(source))


def read_start(stream: BinaryIO) -> bytes:
    """All that one puzzle may take, and a byte more."""
    return stream.read(MAX_BODY_BYTES + 1)


def load(source: str, kind: str | None, board: str | None = None) -> Parsed:
    """The puzzle, with the marks of `board`, or else those that came with it."""
    with open_source(source) as stream:
        return load_bytes(read_start(stream), kind, board)


def load_bytes(data: bytes, kind: str | None, board: str | None, with_own_marks: bool = True) -> Parsed:
    parsed, requested = read_request(_decoded(data), kind)
    parsed.board = requested or (parsed.board if with_own_marks else None)
    if board is not None:
        parsed.board = _read_board(parsed.puzzle, board)
    for note in parsed.notes:
        click.echo(f"Note: {note}", err=True)
    return parsed


def read_request(source: str | dict[str, Any], kind: str | None) -> tuple[Parsed, Board | None]:
    """A puzzle, or an object that holds one as the API's requests do, and that request's `board`."""
    if not isinstance(source, dict) or "puzzle" not in source:
        return parse(source, kind), None
    if kind and source.get("kind", kind) != kind:
        raise BadField(f"the file says that its kind is {quoted(source['kind'])}, not {kind}")
    inner = source["puzzle"]
    parsed = parse(decode_source(inner) if isinstance(inner, str) else inner, kind or source.get("kind"))
    return parsed, None if source.get("board") is None else parsed.puzzle.board_from_dict(source["board"])


def _read_board(puzzle: Puzzle, source: str) -> Board:
    with open_source(source) as stream:
        try:
            data = _decoded(read_start(stream))
        except BadPuzzle as error:
            raise BadBoard(f"in the board, {error}") from None
    # The output of `kabe solve --json` will do.
    return puzzle.board_from_dict(data.get("solution", data) if isinstance(data, dict) else data)


def _decoded(data: bytes) -> str | dict[str, Any]:
    if len(data) > MAX_BODY_BYTES:
        raise TooLarge(f"a file may have {MAX_BODY_BYTES} bytes, and this one has more")
    return decode_source(data)
