"""Reading a command's PUZZLE argument and its --board."""

import os
import sys
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from kabe_rules import BadBoard, BadPuzzle, Board, KabeError, Puzzle, TooLarge
from kabe_rules.formats.characters import cleaned, percent_decoded
from kabe_rules.formats.descriptor import is_descriptor
from kabe_rules.formats.link import is_link
from kabe_rules.formats.pzprv3 import is_file
from kabe_rules.formats.starts import WRAPPERS, is_penpa
from kabe_rules.model.errors import SeveralPuzzles
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.message import Message
from kabe_rules.text.words import printable
from kabe_server.cli.input.picture import scan_picture
from kabe_server.cli.output.terminal import say_aside
from kabe_server.reading.decoding import decode_source
from kabe_server.reading.lines import read_start
from kabe_server.reading.pictures import picture_format
from kabe_server.reading.request import note_unused_solution, read_request
from kabe_server.settings import MAX_BODY_BYTES

FILE_SUFFIXES = (".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".pzprv3")


def open_source(source: str) -> BinaryIO:
    """Open the file that the argument names, or else give the bytes of the argument itself.

    The stream has no buffer, so a read gives what a pipe has so far, and holds no lock that closing would
    wait for.
    """
    if source == "-":
        if sys.stdin is None:
            raise KabeError(Message("cli.input.closed"))
        stream: BinaryIO = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        return stream
    if not os.path.lexists(source) and not _is_file_name(source):
        return BytesIO(os.fsencode(source))
    try:
        return Path(source).open("rb", buffering=0)
    except FileNotFoundError:
        raise KabeError(Message("cli.input.no-file", file=printable(source))) from None
    except OSError as error:
        raise KabeError(
            Message("cli.input.unreadable", file=printable(source), reason=error.strerror)
        ) from None


def _is_file_name(source: str) -> bool:
    """Say whether the argument is meant as a file: it has letters that no puzzle on one line would."""
    text = cleaned(source).strip(WRAPPERS)
    if (
        "\n" in text
        or "?" in text
        or text.startswith(("{", "[", "http:", "https:", "www."))
        or is_descriptor(text)
    ):
        return False
    if is_penpa(text) or text.startswith("puzzle "):  # XML has lost its first bracket here.
        return False
    is_packed = (is_link(text) or is_file(text)) and percent_decoded(text).count("/") > 1
    if is_packed:
        return text.lower().endswith(FILE_SUFFIXES)
    return any(char.isalpha() and char not in "xX" for char in text)


def load_puzzle(
    source: str, kind: str | None, board: str | None = None, checks_marks: bool = False
) -> Parsed:
    """Read the puzzle, with the marks of `board`, or else with those that came with it."""
    with open_source(source) as stream:
        return parse_puzzle(read_start(stream), kind, board, checks_marks=checks_marks)


def parse_puzzle(
    data: bytes, kind: str | None, board: str | None, with_own_marks: bool = True, checks_marks: bool = False
) -> Parsed:
    """Do as `load_puzzle` does, for bytes that are already read. The reader's notes are printed."""
    source = None
    try:
        if picture_format(data):
            parsed, requested = scan_picture(data, kind).to_parsed(), None
        else:
            source = _decoded(data)
            parsed, requested = read_request(source, kind)
    except SeveralPuzzles:
        raise SeveralPuzzles(Message("cli.input.several-puzzles")) from None
    if parsed.board and not with_own_marks and not requested and board is None:
        say_aside(Message("cli.input.marks-left-out"))
    parsed.board = requested or (parsed.board if with_own_marks else None)
    if board is not None:
        parsed.board = _read_board(parsed.puzzle, board)
    if checks_marks:
        note_unused_solution(parsed, source)
    for note in parsed.note_messages:
        say_aside(Message("cli.input.note", note=note))
    return parsed


def _read_board(puzzle: Puzzle, source: str) -> Board:
    with open_source(source) as stream:
        try:
            data = _decoded(read_start(stream))
        except SeveralPuzzles:
            raise BadBoard(Message("cli.input.several-boards")) from None
        except BadPuzzle as error:
            raise BadBoard(Message("cli.input.bad-board", cause=error.cause)) from None
    # The output of `kabe solve --json` will do.
    return puzzle.board_from_dict(data.get("solution", data) if isinstance(data, dict) else data)


def _decoded(data: bytes) -> str | dict[str, Any]:
    if len(data) > MAX_BODY_BYTES:
        raise TooLarge(Message("cli.input.too-large", most=MAX_BODY_BYTES))
    return decode_source(data)
