"""`kabe validate`: check marks by the rules."""

from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import load_puzzle
from kabe_server.cli.output.board_text import board_text
from kabe_server.cli.output.terminal import exit_with_verdict, say, say_json


@options.puzzle_command
@options.board_option
@options.json_option
def command(source: str, kind: str | None, board: str | None, as_json: bool) -> None:
    """Check the marks in a puzzle's text, or those of --board, by the rules."""
    parsed = load_puzzle(source, kind, board)
    report = parsed.puzzle.check(parsed.board)
    if as_json:
        say_json({**report.to_dict(), "notes": parsed.notes})
    else:
        say(board_text(parsed.puzzle, parsed.board))
        for error in report.errors:
            say(f"{error.code}: {error.message}")
        errors, unfinished = len(report.errors), len(report.unfinished)
        say(Message("cli.validate.summary", status=report.status, errors=errors, unfinished=unfinished))
    exit_with_verdict(report.status)
