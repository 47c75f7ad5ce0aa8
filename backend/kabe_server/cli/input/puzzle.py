"""What the puzzle commands read: their PUZZLE argument and the options that go with it."""

import os
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from kabe_rules import KINDS, BadBoard, BadField, BadPuzzle, Board, KabeError, Puzzle, TooLarge, parse
from kabe_rules.formats.characters import cleaned, percent_decoded
from kabe_rules.formats.descriptor import is_descriptor
from kabe_rules.formats.link import is_link
from kabe_rules.formats.pzprv3 import is_file
from kabe_rules.formats.starts import WRAPPERS
from kabe_rules.model.errors import SeveralPuzzles
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.words import printable, quoted
from kabe_server.reading.decoding import as_request, decode_source
from kabe_server.settings import MAX_BODY_BYTES

Command = TypeVar("Command", bound=Callable[..., Any])

FILE_SUFFIXES = (".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".pzprv3")
LONGEST_BYTE_ORDER_MARK = 4
SEVERAL = "the input holds several puzzles; only `kabe solve` takes many, one on each line (--lines)"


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


def puzzle_command(command: Callable[..., None]) -> click.Command:
    """A command whose `source` is a file, the text of a puzzle, or - for standard input."""
    with_kind = click.option("--kind", type=click.Choice(KINDS), help="The kind, if the text does not say.")
    epilog = "PUZZLE is a file, a descriptor, a puzz.link link, or - for standard input."
    with_source = click.argument("source", metavar="PUZZLE")
    return click.command(epilog=epilog)(with_source(with_kind(command)))


def open_source(source: str) -> BinaryIO:
    """The bytes of the file that the argument names, or else of the argument itself.

    It has no buffer, so a read gives what a pipe has so far, and holds no lock that closing would wait for.
    """
    if source == "-":
        if sys.stdin is None:
            raise KabeError("standard input is closed")
        stream: BinaryIO = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        return stream
    if not os.path.lexists(source) and not _is_file_name(source):
        return BytesIO(os.fsencode(source))
    try:
        return Path(source).open("rb", buffering=0)
    except OSError as error:
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else error.strerror
        raise KabeError(f'cannot read "{printable(source)}": {cause}') from None


def _is_file_name(source: str) -> bool:
    """Whether it has letters that no puzzle's text on one line would have."""
    text = cleaned(source).strip(WRAPPERS)
    if "\n" in text or "?" in text or text.startswith(("{", "[", "http:", "https:")) or is_descriptor(text):
        return False
    is_packed = (is_link(text) or is_file(text)) and percent_decoded(text).count("/") > 1
    if is_packed:
        return text.lower().endswith(FILE_SUFFIXES)
    return any(char.isalpha() and char not in "xX" for char in text)


def read_start(stream: BinaryIO, is_enough: Callable[[bytes], bool] = lambda _: False) -> bytes:
    """All that one puzzle may take, and a byte more. It stops sooner once the data `is_enough`."""
    data = b""
    while len(data) <= MAX_BODY_BYTES and (chunk := stream.read(MAX_BODY_BYTES + 1 - len(data))):
        data += chunk
        if len(data) >= LONGEST_BYTE_ORDER_MARK and is_enough(data):
            break
    return data


def load(source: str, kind: str | None, board: str | None = None) -> Parsed:
    """The puzzle, with the marks of `board`, or else those that came with it."""
    with open_source(source) as stream:
        return load_bytes(read_start(stream), kind, board)


def load_bytes(data: bytes, kind: str | None, board: str | None, with_own_marks: bool = True) -> Parsed:
    try:
        parsed, requested = read_request(_decoded(data), kind)
    except SeveralPuzzles:
        raise SeveralPuzzles(SEVERAL) from None
    if parsed.board and not with_own_marks and not requested and board is None:
        click.echo("Note: The puzzle's own marks were left out. --board gives marks to keep.", err=True)
    parsed.board = requested or (parsed.board if with_own_marks else None)
    if board is not None:
        parsed.board = _read_board(parsed.puzzle, board)
    for note in parsed.notes:
        click.echo(f"Note: {note}", err=True)
    return parsed


def read_request(source: str | dict[str, Any], kind: str | None) -> tuple[Parsed, Board | None]:
    """A puzzle, or an object that holds one as the API's requests do, and that request's `board`."""
    request = as_request(source)
    if kind and request.get("kind") not in (None, kind):
        raise BadField(f"the file says that its kind is {quoted(request['kind'])}, not {kind}")
    parsed = parse(request["puzzle"], kind or request.get("kind"))
    marks = request.get("board")
    return parsed, None if marks is None else parsed.puzzle.board_from_dict(marks)


def _read_board(puzzle: Puzzle, source: str) -> Board:
    with open_source(source) as stream:
        try:
            data = _decoded(read_start(stream))
        except SeveralPuzzles:
            raise BadBoard("--board holds several objects; give one board") from None
        except BadPuzzle as error:
            raise BadBoard(f"in the board, {error}") from None
    # The output of `kabe solve --json` will do.
    return puzzle.board_from_dict(data.get("solution", data) if isinstance(data, dict) else data)


def _decoded(data: bytes) -> str | dict[str, Any]:
    if len(data) > MAX_BODY_BYTES:
        raise TooLarge(f"a file may have {MAX_BODY_BYTES} bytes, and this one has more")
    return decode_source(data)
