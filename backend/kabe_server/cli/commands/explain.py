"""`kabe explain`: walk through a puzzle."""

import click

from kabe_engine import ExplainResult
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import load_puzzle
from kabe_server.cli.output.board_text import board_text
from kabe_server.cli.output.terminal import exit_with_verdict, say, say_json, verdict_line
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.workers import engine


@options.puzzle_command
@click.option("--full", is_flag=True, help="Show every single step, and the board after each group.")
@options.time_limit_option(10)
@options.json_option
def command(source: str, kind: str | None, full: bool, time_limit: float, as_json: bool) -> None:
    """Walk through a puzzle, step by step."""
    parsed = load_puzzle(source, kind)
    with warm_pool(1, parsed.puzzle.kind, "search", "techniques") as pool:
        result = engine.explain(pool, parsed.puzzle, time_limit=time_limit)
    if as_json:
        say_json({**result.to_dict(), "notes": parsed.notes})
    else:
        _describe(result, full)
    exit_with_verdict(result.status)


def _describe(result: ExplainResult, full: bool) -> None:
    board = result.puzzle.start_board()
    for number, step in enumerate(result.steps, 1):
        board = board.after(step.move)
        say(f"{number:3}. {step.name}: {step.text}")
        for detail in step.chain or (step.parts[1:] if full else ()):
            say(f"       - {detail.text}")
        if full and number < len(result.steps):
            say(board_text(result.puzzle, board))
    say(board_text(result.puzzle, board))
    say(verdict_line(result.status))
