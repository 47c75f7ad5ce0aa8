"""`kabe render`: draw a puzzle as SVG."""

import click

from kabe_rules.formats.svg import render_svg
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import load_puzzle
from kabe_server.cli.output.terminal import write_output


@options.puzzle_command
@options.board_option
@click.option("-o", "--output", metavar="FILE", default="-", help="Write to this file.")
@click.option("--json", is_flag=True, expose_value=False, help="No effect: the API's reply is this SVG.")
def command(source: str, kind: str | None, board: str | None, output: str) -> None:
    """Draw a puzzle and its marks as SVG."""
    parsed = load_puzzle(source, kind, board)
    write_output(output, render_svg(parsed.puzzle, parsed.board).encode())
