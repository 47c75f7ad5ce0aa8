"""Solving a file with a puzzle on each line."""

import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO

import click

from kabe_rules import KabeError
from kabe_rules.text.message import Message, rendered
from kabe_rules.text.words import printable
from kabe_server.cli.output.terminal import progress_bar, say, say_aside, say_json
from kabe_server.cli.running.parallel import run_in_order, warm_pool
from kabe_server.errors import Unavailable
from kabe_server.exits import FAILED
from kabe_server.reading.lines import decode_line, numbered_lines
from kabe_server.reading.request import read_request
from kabe_server.settings import MAX_BODY_BYTES
from kabe_server.workers import engine
from kabe_server.workers.pool import EnginePool

ERROR = "error"


@dataclass(frozen=True)
class Batch:
    """The options of one run of `kabe solve` over many puzzles."""

    kind: str | None
    certain: bool
    time_limit: float
    as_json: bool
    count: int | None
    lists_solutions: bool

    def run(self, start: bytes, rest: BinaryIO, workers: int) -> None:
        """Solve and print every line, and exit. `start` was already read from the stream `rest`."""
        counts: Counter[str] = Counter()
        lines = numbered_lines(start, rest)
        all_lines = list(lines) if rest.seekable() and len(start) <= MAX_BODY_BYTES else None
        with progress_bar() as bar, warm_pool(workers, self.kind, "search") as pool:
            task = bar.add_task(
                Message("cli.batch.progress").render(), total=len(all_lines) if all_lines else None
            )

            def emit(reply: dict[str, Any]) -> None:
                counts[reply["status"]] += 1
                self._print(reply)
                bar.advance(task)

            run_in_order(partial(self._solve, pool), all_lines or lines, workers, emit)
        if not counts:
            raise KabeError(Message("cli.batch.empty"))
        click.echo(", ".join(f"{count} {status}" for status, count in counts.most_common()), err=True)
        sys.exit(FAILED if counts[ERROR] else 0 if counts["unique"] == counts.total() else 1)

    def _solve(self, pool: EnginePool, numbered: tuple[int, str]) -> dict[str, Any]:
        """Give the reply for one line. A bad line gives an error reply, so that the rest go on."""
        number, line = numbered
        label: dict[str, Any] = {"line": number}
        try:
            source = decode_line(line)
            if isinstance(source, dict) and isinstance(source.get("id"), str | int):
                label["id"] = source["id"]
            parsed, board = read_request(source, self.kind)
            if isinstance(source, dict) and "puzzle" not in source:
                board = parsed.board  # a line has no --board, so an object's own counts
            result = engine.solve(
                pool, parsed.puzzle, board, self.certain, self.count, time_limit=self.time_limit
            )
        except (KabeError, Unavailable) as error:
            return {**label, "status": ERROR, "code": error.code, "detail": rendered(error.cause)}
        return {**label, **result.to_dict(with_solutions=self.lists_solutions), "notes": parsed.notes}

    def _print(self, reply: dict[str, Any]) -> None:
        if reply["status"] == ERROR:
            say_aside(Message("cli.batch.error", line=reply["line"], cause=reply["detail"]))
        for note in reply.get("notes", ()):
            say_aside(Message("cli.batch.note", line=reply["line"], note=note))
        if self.as_json:
            say_json(reply)
        else:
            name = printable(str(reply.get("id", Message("cli.batch.line", line=reply["line"]))))
            count = f"\t{reply['count']}{'' if reply['counted_all'] else '+'}" if "count" in reply else ""
            say(f"{name}\t{reply['status']}\t{reply.get('seconds', 0):.3f}{count}")
