"""`kabe render`: draw a puzzle, or each of many, as SVG or PNG."""

from pathlib import Path
from typing import Any

import click

from kabe_rules.formats.svg import render_svg
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.output.terminal import numbered_file, write_output
from kabe_server.cli.running.batch import Run
from kabe_server.cli.running.task import Answer, Task

PICTURES = ("svg", "png")
OTHER_PICTURES = ("jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf")


@options.puzzle_command
@options.board_option
@click.option(
    "-o", "--output", metavar="FILE", default="-", help="Write to this file, or for many to FILE-LINE."
)
@click.option("--format", "to", type=click.Choice(PICTURES), help="[default: as FILE ends, or else svg]")
@options.list_options
def command(output: str, to: str | None, **run: Any) -> None:
    """Draw a puzzle and its marks as SVG or PNG. It takes many puzzles too."""
    suffix = Path(output).suffix.lower().removeprefix(".")
    if suffix in OTHER_PICTURES and not to:
        click.echo(Message("cli.render.other-suffix", suffix=suffix).render(), err=True)
    to = to or ("png" if suffix == "png" else "svg")
    if output == "-":
        if run["as_csv"]:
            raise click.UsageError(Message("cli.render.needs-file").render())
        run["as_json"] = False  # The API's reply is the picture.

    def answer(parsed: Parsed, _: None, line: int | None) -> Answer:
        if output == "-":
            if line and to == "png":
                raise click.UsageError(Message("cli.render.needs-file").render())
            picture = _picture(parsed, to)
            return Answer({}, lambda: write_output(output, picture))
        name = numbered_file(output, line, f".{to}")
        write_output(name, _picture(parsed, to))
        return Answer({"file": name}, lambda: None, [name])

    Run(**run).answer(Task(answer, ("file",), checks_marks=True, error_summary=None if output == "-" else []))


def _picture(parsed: Parsed, to: str) -> bytes:
    if to == "svg":
        return render_svg(parsed.puzzle, parsed.board).encode()
    from kabe_server.export.png import render_png  # Its libraries are slow to import.

    return render_png(parsed.puzzle, parsed.board)
