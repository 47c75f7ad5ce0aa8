"""`kabe grade`: say how hard a puzzle is, or each of many."""

from typing import Any

from kabe_engine import GradeResult
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.output.board_text import board_text
from kabe_server.cli.output.terminal import say, verdict_line
from kabe_server.cli.running.batch import Run
from kabe_server.cli.running.task import Answer, Task
from kabe_server.workers import engine

COLUMNS = ("level", "score", "hardest", "techniques")


@options.puzzle_command
@options.workers_option
@options.time_limit_option(10)
@options.list_options
def command(time_limit: float, **run: Any) -> None:
    """Say how hard a puzzle is, or each of many."""
    task = Task(
        _answer, COLUMNS, lambda pool, parsed: engine.grade(pool, parsed.puzzle, time_limit=time_limit)
    )
    Run(**run).answer(task)


def _answer(_: Parsed, result: GradeResult, __: int | None) -> Answer:
    techniques = " ".join(f"{name}:{count}" for name, count in (result.techniques or {}).items())
    summary = [result.level, result.score] if result.level else []
    return Answer(result.to_dict(), lambda: _describe(result), summary, {"techniques": techniques})


def _describe(result: GradeResult) -> None:
    say(board_text(result.puzzle))
    for technique, count in (result.techniques or {}).items():
        say(f"{count:5} {technique}")
    say(
        Message("cli.grade.summary", level=result.level, score=result.score)
        if result.level
        else verdict_line(result.status)
    )
