"""`kabe explain`: walk through a puzzle."""

import click

from kabe_engine import ExplainResult
from kabe_rules.drawing.annotations import FAULT, Annotations
from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import load_puzzle
from kabe_server.cli.output.board_text import board_text, diagram_text
from kabe_server.cli.output.steps import say_step
from kabe_server.cli.output.terminal import exit_with_verdict, say, say_json, verdict_line, write_output
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.workers import engine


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
@options.time_limit_option(10)
@options.json_option
def command(
    source: str,
    kind: str | None,
    full: bool,
    html: str | None,
    language: str,
    time_limit: float,
    as_json: bool,
) -> None:
    """Walk through a puzzle, step by step, or show why it has no solution."""
    if html == "-" and as_json:
        raise click.UsageError(Message("cli.explain.two-outputs").render(language))
    parsed = load_puzzle(source, kind)
    with warm_pool(1, parsed.puzzle.kind, "search", "techniques") as pool:
        result = engine.explain(pool, parsed.puzzle, time_limit=time_limit)
    if html is not None:
        from kabe_server.export.walkthrough import walkthrough_html  # Only this needs Jinja.

        write_output(html, walkthrough_html(result, language, is_full=full).encode())
    if as_json:
        notes = [note.render(language) for note in parsed.note_messages]
        say_json({**result.to_dict(language), "notes": notes})
    elif html is None:
        _describe(result, full, language)
    exit_with_verdict(result.status)


def _describe(result: ExplainResult, full: bool, language: str) -> None:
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
