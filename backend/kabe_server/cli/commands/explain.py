"""`kabe explain`: walk through a puzzle."""

from typing import Any

import click

from kabe_engine import ExplainResult
from kabe_rules.drawing.annotations import FAULT, Annotations
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.output.board_text import board_text, diagram_text
from kabe_server.cli.output.steps import say_step
from kabe_server.cli.output.terminal import numbered_file, say, verdict_line, write_output
from kabe_server.cli.running.batch import Run
from kabe_server.cli.running.task import Answer, Task
from kabe_server.workers import engine
from kabe_server.workers.pool import EnginePool


@options.puzzle_command
@click.option("--full", is_flag=True, help="Show every single step, and the board after each group.")
@click.option(
    "--html",
    metavar="[FILE]",
    is_flag=False,
    flag_value="-",
    help="Write the walkthrough with its pictures as one HTML file, or without FILE to standard output.",
)
@options.language_option
@options.workers_option
@options.time_limit_option(10)
@options.list_options
def command(full: bool, html: str | None, language: str, time_limit: float, **run: Any) -> None:
    """Walk through a puzzle, step by step, or show why it has no solution. It takes many puzzles too."""
    if html == "-" and (run["as_json"] or run["as_csv"]):
        raise click.UsageError(Message("cli.explain.two-outputs").render(language))

    def work(pool: EnginePool, parsed: Parsed) -> ExplainResult:
        return engine.explain(pool, parsed.puzzle, time_limit=time_limit)

    def answer(_: Parsed, result: ExplainResult, line: int | None) -> Answer:
        reply = result.to_dict(language)
        texts = [step["text"] for step in reply["steps"]] + (
            [reply["conflict"]["text"]] if result.conflict else []
        )
        cells = {"steps": len(result.steps), "walkthrough": " ".join(texts)}
        if html is None:
            return Answer(reply, lambda: _describe(result, full, language, line), cells=cells)
        if html == "-" and line:
            raise click.UsageError(Message("cli.explain.needs-file").render(language))
        from kabe_server.export.walkthrough import walkthrough_html  # Only this needs Jinja.

        name = numbered_file(html, line, ".html")
        write_output(name, walkthrough_html(result, language, is_full=full).encode())
        return Answer(reply, lambda: None, [name], cells)

    Run(**run).answer(Task(answer, ("steps", "walkthrough"), work))


def _describe(result: ExplainResult, full: bool, language: str, line: int | None) -> None:
    if line:
        say(Message("cli.explain.heading", line=line))
    board = result.puzzle.start_board()
    for number, step in enumerate(result.steps, 1):
        say_step(result.puzzle, board, step, language, number=number)
        board = board.after(step.move)
        for part in step.parts[1:] if full else ():
            say(f"       - {part.message.render(language)}")
        if full and number < len(result.steps):
            say(board_text(result.puzzle, board))
    if result.conflict:
        annotations = Annotations()
        annotations.add_region(FAULT, result.conflict.cells)
        say(diagram_text(result.puzzle, board, annotations))
        say(result.conflict.message)
    else:
        say(board_text(result.puzzle, board))
    say(verdict_line(result.status))
