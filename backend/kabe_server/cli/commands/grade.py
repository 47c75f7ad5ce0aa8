"""`kabe grade`: say how hard a puzzle is."""

from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import load_puzzle
from kabe_server.cli.output.board_text import board_text
from kabe_server.cli.output.terminal import exit_with_verdict, say, say_json, verdict_line
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.workers import engine


@options.puzzle_command
@options.time_limit_option(10)
@options.json_option
def command(source: str, kind: str | None, time_limit: float, as_json: bool) -> None:
    """Say how hard a puzzle is."""
    parsed = load_puzzle(source, kind)
    with warm_pool(1, parsed.puzzle.kind, "search", "techniques") as pool:
        result = engine.grade(pool, parsed.puzzle, time_limit=time_limit)
    if as_json:
        say_json({**result.to_dict(), "notes": parsed.notes})
    else:
        say(board_text(parsed.puzzle))
        for technique, count in (result.techniques or {}).items():
            say(f"{count:5} {technique}")
        say(
            Message("cli.grade.summary", level=result.level, score=result.score)
            if result.level
            else verdict_line(result.status)
        )
    exit_with_verdict(result.status)
