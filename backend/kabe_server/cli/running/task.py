"""What a command does with each puzzle, and the forms in which its answer can be printed."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from kabe_rules.model.parsed import Parsed
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.workers.engine import EnginePart
from kabe_server.workers.pool import EnginePool

DONE = "done"
"""This is the status of work that has no verdict."""


@dataclass(frozen=True)
class Answer:
    """`reply` is the API's, without its notes. `describe` prints the answer for people."""

    reply: dict[str, Any]
    describe: Callable[[], None]
    summary: Sequence[object] | None = None
    """If given, this stands for the description among many answers, on a line after the status."""
    cells: Mapping[str, object] = field(default_factory=dict)
    """These are the values of any CSV columns that are not fields of the reply."""

    @property
    def status(self) -> str:
        return str(self.reply.get("status", DONE))


@dataclass(frozen=True)
class Task:
    """`answer` takes a puzzle, the result of `work`, and the puzzle's line if it is one of many."""

    answer: Callable[[Parsed, Any, int | None], Answer]
    columns: tuple[str, ...]
    """These are the task's own columns of CSV."""
    work: Callable[[EnginePool, Parsed], Any] | None = None
    """This is the part that needs the engine, if any does."""
    parts: tuple[EnginePart, ...] = ("search", "techniques")
    with_own_marks: bool = True
    """Whether marks in a puzzle's text count."""
    checks_marks: bool = False
    """Whether the marks are what the task is about, so that a request without them may be a slip."""
    error_summary: Sequence[object] | None = ()
    """This is the summary of a bad line. None leaves an empty line, among answers that have no summary."""

    def pool(self, size: int, kind: str | None) -> AbstractContextManager[EnginePool | None]:
        return warm_pool(size, kind, *self.parts) if self.work else nullcontext()

    def run(self, pool: EnginePool | None, parsed: Parsed, line: int | None = None) -> Answer:
        return self.answer(parsed, self.work(pool, parsed) if self.work and pool else None, line)
