"""`kabe solve`: prove that a puzzle, or each of many, has one solution, several or none."""

from functools import partial
from typing import Any

import click

from kabe_engine import SolveResult
from kabe_engine.solver.solve import MOST_COUNTED
from kabe_rules import write
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.output.board_text import board_text
from kabe_server.cli.output.terminal import say
from kabe_server.cli.running.batch import Run
from kabe_server.cli.running.task import Answer, Task
from kabe_server.workers import engine
from kabe_server.workers.pool import EnginePool


@options.puzzle_command
@options.board_option
@click.option("--certain", is_flag=True, help="Also find the marks that all solutions share.")
@click.option(
    "--count", type=click.IntRange(1, MOST_COUNTED), help="Also count the solutions, up to this many."
)
@click.option("--list", "lists", is_flag=True, help="With --count, print each solution that was counted.")
@options.workers_option
@options.time_limit_option(10)
@options.list_options
def command(certain: bool, count: int | None, lists: bool, time_limit: float, **run: Any) -> None:
    """Prove that a puzzle, or each of many, has one solution, several or none."""
    if lists and not count:
        raise click.UsageError(Message("cli.solve.list-needs-count").render())

    def work(pool: EnginePool, parsed: Parsed) -> SolveResult:
        return engine.solve(pool, parsed.puzzle, parsed.board, certain, count, time_limit=time_limit)

    def answer(parsed: Parsed, result: SolveResult, _: int | None) -> Answer:
        summary = [f"{result.seconds:.3f}"]
        if result.count is not None:
            summary.append(f"{result.count}{'' if result.counted_all else '+'}")
        describe = partial(_describe, result, keeps_marks=parsed.board is not None, lists=lists)
        link = result.solution and write(result.puzzle, "puzzlink", result.solution)
        return Answer(result.to_dict(with_solutions=lists), describe, summary, {"solution": link})

    columns = ("seconds", *(("count", "counted_all") if count else ()), "solution")
    task = Task(answer, columns, work, ("search",), with_own_marks=False, error_summary=["0.000"])
    Run(**run).answer(task, expects_list=True)


def _describe(result: SolveResult, keeps_marks: bool, lists: bool) -> None:
    first, *others = (lists and result.solutions) or (result.solution, result.other_solution)
    say(board_text(result.puzzle, first))
    for other in filter(None, others):
        say(Message("cli.solve.another"))
        say(board_text(result.puzzle, other))
    if result.other_solution and result.certain:
        say(Message("cli.solve.shared"))
        say(board_text(result.puzzle, result.certain))
    if result.count is not None:
        say(Message("cli.solve.count", count=result.count, is_all=result.counted_all))
    if result.status == "none" and not keeps_marks:
        say(Message("cli.solve.see-why"))
    verdict, seconds = Message(f"cli.verdict.{result.status}"), f"{result.seconds:.3f}"
    say(
        Message(
            "cli.solve.summary", status=result.status, marks=keeps_marks, verdict=verdict, seconds=seconds
        )
    )
