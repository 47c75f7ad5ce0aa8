"""`kabe convert`."""

import click

from kabe_rules import FORMATS
from kabe_server.cli.input import puzzle as inputs
from kabe_server.cli.output.terminal import say, say_json
from kabe_server.export.conversion import convert


@inputs.puzzle_command
@click.option("--to", type=click.Choice(FORMATS), default="json", show_default=True)
@inputs.board_option
@click.option("--no-marks", is_flag=True, help="Write the puzzle alone.")
@inputs.json_option
def command(source: str, kind: str | None, to: str, board: str | None, no_marks: bool, as_json: bool) -> None:
    """Write a puzzle in another format."""
    parsed = inputs.load(source, kind, board)
    reply = convert(parsed.puzzle, to, None if no_marks else parsed.board)
    if as_json:
        say_json({**reply, "notes": parsed.notes})
    else:
        say(reply["text"].removesuffix("\n"))
