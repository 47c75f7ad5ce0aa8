"""`kabe validate`."""

from kabe_rules.text.words import counted
from kabe_server.cli.input import puzzle as inputs
from kabe_server.cli.output.terminal import finish, picture, say, say_json


@inputs.puzzle_command
@inputs.board_option
@inputs.json_option
def command(source: str, kind: str | None, board: str | None, as_json: bool) -> None:
    """Check the marks in a puzzle's text, or those of --board, by the rules."""
    parsed = inputs.load(source, kind, board)
    report = parsed.puzzle.check(parsed.board)
    if as_json:
        say_json({**report.to_dict(), "notes": parsed.notes})
    else:
        say(picture(parsed.puzzle, parsed.board))
        for error in report.errors:
            say(f"{error.code}: {error.message}")
        say(f"{report.status}: {counted(len(report.errors), 'error')}, {len(report.unfinished)} unfinished")
    finish(report.status)
