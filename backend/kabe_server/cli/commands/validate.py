"""`kabe validate`: check marks by the rules."""

from typing import Any

from kabe_rules import Report
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.output.board_text import board_text
from kabe_server.cli.output.terminal import say
from kabe_server.cli.running.batch import Run
from kabe_server.cli.running.task import Answer, Task


@options.puzzle_command
@options.board_option
@options.list_options
def command(**run: Any) -> None:
    """Check the marks in a puzzle's text, or those of --board, by the rules. It takes many puzzles too."""
    Run(**run).answer(Task(_answer, ("errors", "unfinished", "codes"), checks_marks=True))


def _answer(parsed: Parsed, *_: object) -> Answer:
    report = parsed.puzzle.check(parsed.board)
    codes = " ".join(dict.fromkeys(finding.code for finding in report.errors + report.unfinished))
    cells = {"errors": len(report.errors), "unfinished": len(report.unfinished), "codes": codes}
    return Answer(report.to_dict(), lambda: _describe(parsed, report), [codes], cells)


def _describe(parsed: Parsed, report: Report) -> None:
    say(board_text(parsed.puzzle, parsed.board))
    for error in report.errors:
        say(f"{error.code}: {error.message}")
    errors, unfinished = len(report.errors), len(report.unfinished)
    say(Message("cli.validate.summary", status=report.status, errors=errors, unfinished=unfinished))
