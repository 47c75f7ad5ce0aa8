"""`kabe convert`: write a puzzle, or each of many, in another format."""

import json
from typing import Any

import click

from kabe_rules import FORMATS
from kabe_rules.model.parsed import Parsed, one_line
from kabe_server.cli.input import options
from kabe_server.cli.output.terminal import say
from kabe_server.cli.running.batch import Run
from kabe_server.cli.running.task import Answer, Task
from kabe_server.export.conversion import convert


@options.puzzle_command
@click.option("--to", type=click.Choice(FORMATS), default="json", show_default=True)
@options.board_option
@click.option("--no-marks", is_flag=True, help="Write the puzzle alone.")
@click.option("--title", help="For JSON and Penpa+, in place of the puzzle's own.")
@click.option("--author", help="For JSON and Penpa+, in place of the puzzle's own.")
@options.list_options
def command(to: str, no_marks: bool, title: str | None, author: str | None, **run: Any) -> None:
    """Write a puzzle, or each of many, in another format."""

    def answer(parsed: Parsed, _: None, line: int | None) -> Answer:
        parsed.title = parsed.title if title is None else one_line(title)
        parsed.author = parsed.author if author is None else one_line(author)
        reply = convert(parsed.puzzle, to, None if no_marks else parsed.board, parsed.title, parsed.author)
        text = reply["text"].removesuffix("\n")
        # In a list or a table, a text of several lines is a JSON string, which a list may hold as well.
        in_one_line = json.dumps(reply["text"]) if reply["text"] != text else text
        return Answer(reply, lambda: say(in_one_line if line else text), cells={"text": in_one_line})

    Run(**run).answer(Task(answer, ("text",), checks_marks=not no_marks, error_summary=None))
