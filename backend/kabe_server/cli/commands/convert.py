"""`kabe convert`: write a puzzle in another format."""

import click

from kabe_rules import FORMATS
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import load_puzzle
from kabe_server.cli.output.terminal import say, say_json
from kabe_server.export.conversion import convert


@options.puzzle_command
@click.option("--to", type=click.Choice(FORMATS), default="json", show_default=True)
@options.board_option
@click.option("--no-marks", is_flag=True, help="Write the puzzle alone.")
@options.json_option
def command(source: str, kind: str | None, to: str, board: str | None, no_marks: bool, as_json: bool) -> None:
    """Write a puzzle in another format."""
    parsed = load_puzzle(source, kind, board)
    reply = convert(parsed.puzzle, to, None if no_marks else parsed.board)
    if as_json:
        say_json({**reply, "notes": parsed.notes})
    else:
        say(reply["text"].removesuffix("\n"))
