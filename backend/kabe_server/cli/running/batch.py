"""Answering a puzzle, or a file with a puzzle on each line, for people, as JSON or as CSV."""

import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO, NoReturn

import click

from kabe_rules import KabeError
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.message import Message, rendered
from kabe_rules.text.words import printable
from kabe_server.cli.input.puzzle import open_source, parse_puzzle
from kabe_server.cli.output.table import say_row
from kabe_server.cli.output.terminal import GOOD_STATUSES, progress_bar, say, say_aside, say_json
from kabe_server.cli.running.parallel import run_in_order
from kabe_server.cli.running.task import DONE, Answer, Task
from kabe_server.command_language import command_language
from kabe_server.errors import Unavailable
from kabe_server.exits import FAILED
from kabe_server.reading import lines
from kabe_server.reading.request import note_unused_solution, read_request
from kabe_server.settings import MAX_BODY_BYTES
from kabe_server.workers.pool import EnginePool

ERROR = "error"
FIRST_COLUMNS = ("line", "id", "title", "author", "kind", "width", "height", "status")
LAST_COLUMNS = ("notes", "error")


@dataclass(frozen=True)
class Outcome:
    """What came of one puzzle. `label` has its line and its id, if it is one of many."""

    label: dict[str, Any]
    answer: Answer
    parsed: Parsed | None = None

    @property
    def notes(self) -> list[str]:
        return [note.render(command_language()) for note in self.parsed.note_messages] if self.parsed else []


@dataclass(frozen=True)
class Run:
    """The arguments and options that every command for many puzzles has."""

    source: str
    kind: str | None
    lines: bool
    as_csv: bool
    as_json: bool
    workers: int = 1
    board: str | None = None

    def answer(self, task: Task, *, expects_list: bool = False) -> NoReturn:
        """Print the answers, and exit. With `expects_list`, a list of one puzzle is answered as a list."""
        if self.as_csv and self.as_json:
            raise click.UsageError(Message("cli.batch.two-forms").render(command_language()))
        is_list = partial(self._is_list, expects_list=expects_list)
        with open_source(self.source) as stream:
            start = lines.read_start(stream, is_list)
            statuses = (
                self._answer_many(task, start, stream) if is_list(start) else self._answer_one(task, start)
            )
        sys.exit(FAILED if ERROR in statuses else 0 if statuses <= {*GOOD_STATUSES, DONE} else 1)

    def _is_list(self, start: bytes, expects_list: bool) -> bool:
        # A pipeline from `kabe generate` gets the same form of answer whatever the count.
        is_pipeline = self.source == "-" and self.board is None and lines.is_generated(start)
        has_suffix = self.source.lower().endswith(lines.SUFFIXES)
        return self.lines or (expects_list and (has_suffix or is_pipeline)) or lines.looks_like_lines(start)

    def _answer_one(self, task: Task, data: bytes) -> set[str]:
        parsed = parse_puzzle(data, self.kind, self.board, task.with_own_marks, task.checks_marks)
        with task.pool(1, parsed.puzzle.kind) as pool:
            outcome = Outcome({}, task.run(pool, parsed), parsed)
        self._print(task, outcome, is_first=True)
        return {outcome.answer.status}

    def _answer_many(self, task: Task, start: bytes, rest: BinaryIO) -> set[str]:
        """`start` was already read from the stream `rest`."""
        if self.board is not None:
            raise click.UsageError(Message("cli.batch.board-for-many").render(command_language()))
        counts: Counter[str] = Counter()
        numbered = lines.numbered_lines(start, rest)
        all_lines = list(numbered) if rest.seekable() and len(start) <= MAX_BODY_BYTES else None
        with progress_bar() as bar, task.pool(self.workers, self.kind) as pool:
            words = Message("cli.batch.progress").render(command_language())
            progress = bar.add_task(words, total=len(all_lines) if all_lines else None)

            def emit(outcome: Outcome) -> None:
                self._print(task, outcome, is_first=not counts)
                counts[outcome.answer.status] += 1
                bar.advance(progress)

            run_in_order(partial(self._answer_line, task, pool), all_lines or numbered, self.workers, emit)
        if not counts:
            raise KabeError(Message("cli.batch.empty"))
        click.echo(", ".join(f"{count} {status}" for status, count in counts.most_common()), err=True)
        return set(counts)

    def _answer_line(self, task: Task, pool: EnginePool | None, numbered: tuple[int, str]) -> Outcome:
        """A bad line gives an error for its answer, so that the rest go on."""
        number, line = numbered
        label: dict[str, Any] = {"line": number}
        try:
            source = lines.decode_line(line)
            if isinstance(source, dict) and isinstance(source.get("id"), str | int):
                label["id"] = source["id"]
            parsed, board = read_request(source, self.kind)
            # A line has no --board, so an object's own counts.
            is_object = isinstance(source, dict) and "puzzle" not in source
            parsed.board = board or (parsed.board if task.with_own_marks or is_object else None)
            if task.checks_marks:
                note_unused_solution(parsed, source)
            return Outcome(label, task.run(pool, parsed, number), parsed)
        except (KabeError, Unavailable) as error:
            reply = {"status": ERROR, "code": error.code, "detail": rendered(error.cause, command_language())}
            return Outcome(
                label, Answer(reply, lambda: say(""), task.error_summary, {"error": reply["detail"]})
            )

    def _print(self, task: Task, outcome: Outcome, is_first: bool) -> None:
        label, answer, parsed = outcome.label, outcome.answer, outcome.parsed
        if not parsed:
            say_aside(Message("cli.batch.error", line=label["line"], cause=answer.reply["detail"]))
        for note in outcome.notes if label else ():
            say_aside(Message("cli.batch.note", line=label["line"], note=note))
        if self.as_json:
            status = {"status": answer.status} if label else {}
            say_json({**label, **status, **answer.reply, **({"notes": outcome.notes} if parsed else {})})
        elif self.as_csv:
            columns = (*FIRST_COLUMNS, *task.columns, *LAST_COLUMNS)
            if is_first:
                say_row(columns)
            cells = _cells(outcome)
            say_row([cells.get(column) for column in columns])
        elif label and answer.summary is not None:
            name = label.get("id", Message("cli.batch.line", line=label["line"]).render(command_language()))
            say("\t".join(printable(str(cell)) for cell in (name, answer.status, *answer.summary)))
        else:
            answer.describe()


def _cells(outcome: Outcome) -> dict[str, object]:
    answer, parsed = outcome.answer, outcome.parsed
    cells = {**outcome.label, **answer.reply, **answer.cells, "status": answer.status}
    if parsed:
        puzzle = parsed.puzzle
        cells |= {"title": parsed.title, "author": parsed.author, "notes": " ".join(outcome.notes)}
        cells |= {"kind": puzzle.kind, "width": puzzle.width, "height": puzzle.height}
    return cells
