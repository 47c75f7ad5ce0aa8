"""`kabe solve` on a file with a puzzle on each line."""

import codecs
import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, BinaryIO

import click

from kabe_rules import KabeError, TooLarge
from kabe_server.cli.inputs import read_request
from kabe_server.cli.parallel import run_in_order
from kabe_server.cli.terminal import progress_bar, say, say_json
from kabe_server.errors import Unavailable
from kabe_server.settings import MAX_BODY_BYTES
from kabe_server.sources import decode_source, encoding_of
from kabe_server.work import engine
from kabe_server.work.pool import Pool

CHUNK_BYTES = 1 << 16
LINES_TO_SNIFF = 20
ERROR = "error"


def looks_like_lines(name: str, start: bytes) -> bool:
    """By its suffix, or because it has several lines and one of them is a whole puzzle object."""
    text = start.decode(encoding_of(start), "replace").removeprefix("\ufeff")
    lines = [line.rstrip() for line in text.splitlines() if line.strip()][:LINES_TO_SNIFF]
    objects = [line for line in lines if line.startswith("{") and line.endswith("}")]
    holds_puzzle = any('"clues"' in line or '"puzzle"' in line for line in objects)
    return name.lower().endswith((".jsonl", ".ndjson")) or (len(lines) > 1 and holds_puzzle)


def numbered_lines(start: bytes, rest: BinaryIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One that is too long is cut just past the limit."""
    chunks = chain([start], iter(lambda: rest.read(CHUNK_BYTES), b""))
    number, unfinished = 0, ""
    for text in chain(codecs.iterdecode(chunks, encoding_of(start), "replace"), ["\n"]):
        *lines, unfinished = (unfinished + text).split("\n")
        unfinished = unfinished[: MAX_BODY_BYTES + 1]
        for line in lines:
            number += 1
            if stripped := line.strip().lstrip("\ufeff"):
                yield number, stripped


@dataclass(frozen=True)
class Batch:
    kind: str | None
    certain: bool
    time_limit: float
    as_json: bool

    def run(self, start: bytes, rest: BinaryIO, workers: int) -> None:
        counts: Counter[str] = Counter()
        is_all_read = len(start) <= MAX_BODY_BYTES
        total = sum(1 for _ in numbered_lines(start, rest)) if is_all_read else None
        with progress_bar() as bar:
            task = bar.add_task("Solving", total=total)

            def emit(reply: dict[str, Any]) -> None:
                counts[reply["status"]] += 1
                self._print(reply)
                bar.advance(task)

            run_in_order(self._solve, numbered_lines(start, rest), workers, emit)
        if not counts:
            raise KabeError("no puzzle found: the file is empty")
        click.echo(", ".join(f"{count} {status}" for status, count in counts.most_common()), err=True)
        sys.exit(2 if counts[ERROR] else 0 if counts["unique"] == counts.total() else 1)

    def _solve(self, pool: Pool, numbered: tuple[int, str]) -> dict[str, Any]:
        number, line = numbered
        label: dict[str, Any] = {"line": number}
        try:
            source = _source(line)
            if isinstance(source, dict) and isinstance(source.get("id"), str | int):
                label["id"] = source["id"]
            parsed, board = read_request(source, self.kind)
            result = engine.solve(pool, parsed.puzzle, board, self.certain, time_limit=self.time_limit)
        except (KabeError, Unavailable) as error:
            return {**label, "status": ERROR, "code": error.code, "detail": str(error)}
        return {**label, **result.to_dict(), "notes": parsed.notes}

    def _print(self, reply: dict[str, Any]) -> None:
        if reply["status"] == ERROR:
            click.echo(f"Error in line {reply['line']}: {reply['detail']}", err=True)
        if self.as_json:
            say_json(reply)
        else:
            # As in JSON, so that control characters in an id stay text.
            name = json.dumps(reply.get("id", f"line {reply['line']}")).strip('"')
            say(f"{name}\t{reply['status']}\t{reply.get('seconds', 0):.3f}")


def _source(line: str) -> str | dict[str, Any]:
    if len(line) > MAX_BODY_BYTES:
        raise TooLarge(f"a line may have {MAX_BODY_BYTES} characters, and this one has more")
    # A JSON string holds a puzzle's text, line breaks and all.
    return decode_source(f'{{"puzzle": {line}}}' if line.startswith('"') else line)
