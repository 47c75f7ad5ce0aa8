"""Reading all the puzzles of a file, each with its credit."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from kabe_rules import KabeError, Puzzle
from kabe_rules.model.parsed import one_line
from kabe_server.cli.input.puzzle import open_source, parse_puzzle
from kabe_server.reading import lines
from kabe_server.reading.request import read_request


class CreditedPuzzle(NamedTuple):
    """A puzzle with what its file says about it. Each text is a user's, and may be empty."""

    puzzle: Puzzle
    title: str
    author: str
    source: str


def puzzles_in(file: str, kind: str | None) -> Iterator[tuple[int, CreditedPuzzle | KabeError]]:
    """Yield each line's number with its puzzle or its fault. A file of one puzzle may be in any format."""
    with open_source(file) as stream:
        start = lines.read_start(stream)
        if not (
            file.lower().endswith(lines.SUFFIXES)
            or lines.is_generated(start)
            or lines.looks_like_lines(start)
        ):
            parsed = parse_puzzle(start, kind, None)
            yield 1, CreditedPuzzle(parsed.puzzle, parsed.title, parsed.author, "")
            return
        for number, line in lines.numbered_lines(start, stream):
            try:
                yield number, _credited(lines.decode_line(line), kind)
            except KabeError as error:
                yield number, error


def _credited(data: str | dict[str, Any], kind: str | None) -> CreditedPuzzle:
    parsed, _ = read_request(data, kind)
    source = one_line(data.get("source")) if isinstance(data, dict) else ""
    return CreditedPuzzle(parsed.puzzle, parsed.title, parsed.author, source)
