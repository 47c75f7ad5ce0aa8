"""`kabe convert`."""

import click

from kabe_rules import FORMATS, write
from kabe_server.cli import inputs
from kabe_server.cli.terminal import say, say_json


@inputs.puzzle_command
@click.option("--to", type=click.Choice(FORMATS), default="json", show_default=True)
@inputs.board_option
@click.option("--no-marks", is_flag=True, help="Write the puzzle alone.")
@inputs.json_option
def command(source: str, kind: str | None, to: str, board: str | None, no_marks: bool, as_json: bool) -> None:
    """Write a puzzle in another format."""
    parsed = inputs.load(source, kind, board)
    puzzle, marks = parsed.puzzle, None if no_marks else parsed.board
    text = write(puzzle, to, marks)
    if as_json:
        shapes = {"puzzle": puzzle.to_dict(), "board": marks and puzzle.board_to_dict(marks)}
        say_json({**shapes, "text": text, "notes": parsed.notes})
    else:
        say(text.removesuffix("\n"))
