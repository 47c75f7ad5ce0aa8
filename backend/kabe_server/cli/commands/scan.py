"""`kabe scan`: show what is read from a picture."""

import sys

import click

from kabe_rules import KINDS
from kabe_rules.drawing.annotations import FAULT, Annotations
from kabe_server.cli.input import options
from kabe_server.cli.input.picture import scan_picture
from kabe_server.cli.input.puzzle import open_source
from kabe_server.cli.output.board_text import diagram_text
from kabe_server.cli.output.terminal import say, say_json
from kabe_server.reading.lines import read_start


@click.command(epilog="PICTURE is a PNG, a JPEG or a WebP, or - for standard input.")
@click.argument("source", metavar="PICTURE")
@click.option("--kind", type=click.Choice(KINDS), help="The kind, if it is known.")
@options.language_option
@options.json_option
def command(source: str, kind: str | None, language: str, as_json: bool) -> None:
    """Read the puzzle in a screenshot or a photo. Exits with 1 if any cell is in doubt."""
    with open_source(source) as stream:
        result = scan_picture(read_start(stream), kind)
    if as_json:
        say_json(result.to_dict(language))
    else:
        annotations = Annotations()
        annotations.add_region(FAULT, result.doubts)
        say(diagram_text(result.puzzle, result.puzzle.fitted(result.board), annotations))
        for note in result.to_parsed().note_messages:
            say(note)
    sys.exit(1 if result.doubts else 0)
