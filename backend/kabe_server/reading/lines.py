"""Files with a puzzle on each line: recognising one, and reading it as it arrives."""

import codecs
import re
from collections.abc import Callable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import Any, BinaryIO

from kabe_rules import TooLarge
from kabe_rules.formats.characters import cleaned
from kabe_rules.formats.pzprv3 import is_file
from kabe_rules.formats.starts import is_object, puzzle_starts
from kabe_rules.text.message import Message
from kabe_server.reading.decoding import decode_source, encoding_of
from kabe_server.reading.pictures import picture_format
from kabe_server.settings import MAX_BODY_BYTES, MAX_PICTURE_BYTES

SUFFIXES = (".jsonl", ".ndjson")
CHUNK_BYTES = 1 << 16
LINES_TO_SNIFF = 20
LONGEST_BYTE_ORDER_MARK = 4


def read_start(stream: BinaryIO, is_enough: Callable[[bytes], bool] = lambda _: False) -> bytes:
    """Read as much as one puzzle may take, and a byte more, so that too large a file shows.

    Reading stops sooner once the data `is_enough`, so that a slow pipe is answered as it flows.
    """
    data = b""
    while len(data) <= MAX_BODY_BYTES and (chunk := stream.read(MAX_BODY_BYTES + 1 - len(data))):
        data += chunk
        if picture_format(data):
            return _with_rest_of_picture(data, stream)
        if len(data) >= LONGEST_BYTE_ORDER_MARK and is_enough(data):
            break
    return data


def _with_rest_of_picture(start: bytes, stream: BinaryIO) -> bytes:
    data = bytearray(start)
    while len(data) <= MAX_PICTURE_BYTES and (chunk := stream.read(CHUNK_BYTES)):
        data += chunk
    return bytes(data)


def looks_like_lines(start: bytes) -> bool:
    """Say whether two lines are each a puzzle, or the first is a whole object and more follows."""
    lines = _first_lines(start)
    if len(lines) < 2:
        return False
    if is_object(lines[0]):
        return True
    # An object that is laid out over several lines may have links in its strings.
    is_whole = is_object if lines[0].startswith(("{", "[")) else _is_puzzle
    return sum(map(is_whole, lines)) > 1


def is_generated(start: bytes) -> bool:
    """Say whether the data begins as the output of `kabe generate` does."""
    return any(is_object(line) and '"seed"' in line for line in _first_lines(start)[:1])


def numbered_lines(start: bytes, rest: BinaryIO) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, with its number. `start` was already read from `rest`.

    A line that is too long is cut just past the limit, so that it cannot fill the memory.
    """
    characters = codecs.getincrementaldecoder(encoding_of(start))("replace")
    decoder = IncrementalNewlineDecoder(characters, translate=True)
    number, unfinished = 0, ""
    for chunk in chain([start], iter(lambda: rest.read(CHUNK_BYTES), b""), [None]):
        text = decoder.decode(b"", final=True) + "\n" if chunk is None else decoder.decode(chunk)
        *lines, unfinished = (unfinished + text).split("\n")
        unfinished = unfinished[: MAX_BODY_BYTES + 1]
        for line in lines:
            number += 1
            if stripped := line.strip().lstrip("\ufeff"):
                yield number, stripped


def decode_line(line: str) -> str | dict[str, Any]:
    """Make one line ready for `read_request`. Raises KabeError."""
    if len(line) > MAX_BODY_BYTES:
        raise TooLarge(Message("reading.long-line", most=MAX_BODY_BYTES))
    # A JSON string holds a puzzle's text, line breaks and all.
    return decode_source(f'{{"puzzle": {line}}}' if line.startswith('"') else line)


def _first_lines(start: bytes) -> list[str]:
    if picture_format(start):
        return []
    text = start.decode(encoding_of(start), "replace").removeprefix("\ufeff")
    lines = re.split(r"[\r\n]\s*", text.strip(), maxsplit=LINES_TO_SNIFF)[:LINES_TO_SNIFF]
    return [line.strip() for line in lines]


def _is_puzzle(line: str) -> bool:
    if (
        line.startswith('"') and line.count("\\n") > 1
    ):  # a JSON string, as `kabe convert` writes a file or a grid
        return True
    is_header = is_file(line) and "/" not in line
    return not is_header and bool(puzzle_starts([cleaned(line)]))
