"""`kabe solve`."""

import click

from kabe_engine import SolveResult
from kabe_server.cli import inputs
from kabe_server.cli.batch import Batch, looks_like_lines
from kabe_server.cli.parallel import workers_option
from kabe_server.cli.terminal import VERDICTS, finish, picture, say, say_json
from kabe_server.work import engine
from kabe_server.work.pool import Pool


@inputs.puzzle_command
@inputs.board_option
@click.option("--certain", is_flag=True, help="Also find the marks that all solutions share.")
@click.option("--lines", is_flag=True, help="A puzzle on each line. JSON Lines is recognised without this.")
@workers_option
@inputs.time_limit_option(10)
@inputs.json_option
def command(
    source: str,
    kind: str | None,
    board: str | None,
    certain: bool,
    lines: bool,
    workers: int,
    time_limit: float,
    as_json: bool,
) -> None:
    """Prove that a puzzle, or each of many, has one solution, several or none."""
    with inputs.open_source(source) as stream:
        start = inputs.read_start(stream)
        if lines or looks_like_lines(source, start):
            if board is not None:
                raise click.UsageError('with many puzzles, give each line its own "board"')
            Batch(kind, certain, time_limit, as_json).run(start, stream, workers)
    parsed = inputs.load_bytes(start, kind, board, with_own_marks=False)
    with Pool(1) as pool:
        result = engine.solve(pool, parsed.puzzle, parsed.board, certain, time_limit=time_limit)
    if as_json:
        say_json({**result.to_dict(), "notes": parsed.notes})
    else:
        _describe(result, keeps_marks=parsed.board is not None)
    finish(result.status)


def _describe(result: SolveResult, keeps_marks: bool) -> None:
    say(picture(result.puzzle, result.solution))
    if result.other_solution:
        say(f"Another solution:\n{picture(result.puzzle, result.other_solution)}")
        if result.certain:
            say(f"What all solutions share:\n{picture(result.puzzle, result.certain)}")
    verdict = VERDICTS[result.status]
    verdict = f"Keeping those marks: {verdict}" if keeps_marks else verdict
    say(f"{result.status}: {verdict} ({result.seconds:.3f} s)")
