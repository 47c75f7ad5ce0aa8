"""Files with a puzzle on each line: knowing one, and reading it as it arrives."""

import codecs
import re
from collections.abc import Iterator
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import Any, BinaryIO

from kabe_rules import TooLarge
from kabe_rules.formats.characters import cleaned
from kabe_rules.formats.pzprv3 import is_file
from kabe_rules.formats.starts import is_object, puzzle_starts
from kabe_server.reading.decoding import decode_source, encoding_of
from kabe_server.settings import MAX_BODY_BYTES

SUFFIXES = (".jsonl", ".ndjson")
CHUNK_BYTES = 1 << 16
LINES_TO_SNIFF = 20


def looks_like_lines(start: bytes) -> bool:
    """Whether two lines are each a puzzle, or the first is a whole object and more follows."""
    lines = _first_lines(start)
    if len(lines) < 2:
        return False
    if is_object(lines[0]):
        return True
    # An object that is laid out over several lines may have links in its strings.
    is_whole = is_object if lines[0].startswith(("{", "[")) else _is_puzzle
    return sum(map(is_whole, lines)) > 1


def is_generated(start: bytes) -> bool:
    """Whether it begins as the output of `kabe generate` does."""
    return any(is_object(line) and '"seed"' in line for line in _first_lines(start)[:1])


def numbered_lines(start: bytes, rest: BinaryIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One that is too long is cut just past the limit."""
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
    if len(line) > MAX_BODY_BYTES:
        raise TooLarge(f"a line may have {MAX_BODY_BYTES} characters, and this one has more")
    # A JSON string holds a puzzle's text, line breaks and all.
    return decode_source(f'{{"puzzle": {line}}}' if line.startswith('"') else line)


def _first_lines(start: bytes) -> list[str]:
    text = start.decode(encoding_of(start), "replace").removeprefix("\ufeff")
    lines = re.split(r"[\r\n]\s*", text.strip(), maxsplit=LINES_TO_SNIFF)[:LINES_TO_SNIFF]
    return [line.strip() for line in lines]


def _is_puzzle(line: str) -> bool:
    is_header = is_file(line) and "/" not in line
    return not is_header and bool(puzzle_starts([cleaned(line)]))
