"""`kabe render`."""

from typing import TextIO

import click

from kabe_rules.drawing import render_svg
from kabe_server.cli import inputs


@inputs.puzzle_command
@inputs.board_option
@click.option("-o", "--output", type=click.File("w", "utf-8"), default="-", help="Write to this file.")
def command(source: str, kind: str | None, board: str | None, output: TextIO) -> None:
    """Draw a puzzle and its marks as SVG."""
    parsed = inputs.load(source, kind, board)
    output.write(render_svg(parsed.puzzle, parsed.board))
