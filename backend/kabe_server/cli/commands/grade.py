"""`kabe grade`."""

from kabe_server.cli.input import puzzle as inputs
from kabe_server.cli.output.terminal import VERDICTS, finish, picture, say, say_json
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.workers import engine


@inputs.puzzle_command
@inputs.time_limit_option(10)
@inputs.json_option
def command(source: str, kind: str | None, time_limit: float, as_json: bool) -> None:
    """Say how hard a puzzle is."""
    parsed = inputs.load(source, kind)
    with warm_pool(1, parsed.puzzle.kind, "search", "techniques") as pool:
        result = engine.grade(pool, parsed.puzzle, time_limit=time_limit)
    if as_json:
        say_json({**result.to_dict(), "notes": parsed.notes})
    else:
        say(picture(parsed.puzzle))
        for technique, count in (result.techniques or {}).items():
            say(f"{count:5} {technique}")
        say(
            f"{result.level}, score {result.score}"
            if result.level
            else f"{result.status}: {VERDICTS[result.status]}"
        )
    finish(result.status)
