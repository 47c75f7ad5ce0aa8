"""`kabe explain`."""

import click

from kabe_engine import ExplainResult
from kabe_server.cli.input import puzzle as inputs
from kabe_server.cli.output.terminal import VERDICTS, finish, picture, say, say_json
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.workers import engine


@inputs.puzzle_command
@click.option("--full", is_flag=True, help="Show every single step, and the board after each group.")
@inputs.time_limit_option(10)
@inputs.json_option
def command(source: str, kind: str | None, full: bool, time_limit: float, as_json: bool) -> None:
    """Walk through a puzzle, step by step."""
    parsed = inputs.load(source, kind)
    with warm_pool(1, parsed.puzzle.kind, "search", "techniques") as pool:
        result = engine.explain(pool, parsed.puzzle, time_limit=time_limit)
    if as_json:
        say_json({**result.to_dict(), "notes": parsed.notes})
    else:
        _describe(result, full)
    finish(result.status)


def _describe(result: ExplainResult, full: bool) -> None:
    board = result.puzzle.start_board()
    for number, step in enumerate(result.steps, 1):
        board = board.after(step.move)
        say(f"{number:3}. {step.name}: {step.text}")
        for detail in step.chain or (step.parts[1:] if full else ()):
            say(f"       - {detail.text}")
        if full and number < len(result.steps):
            say(picture(result.puzzle, board))
    say(picture(result.puzzle, board))
    say(f"{result.status}: {VERDICTS[result.status]}")
