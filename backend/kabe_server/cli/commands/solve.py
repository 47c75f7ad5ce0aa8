"""`kabe solve`."""

import click

from kabe_engine import SolveResult
from kabe_server.cli.input import puzzle as inputs
from kabe_server.cli.output.terminal import VERDICTS, finish, picture, say, say_json
from kabe_server.cli.running.batch import Batch
from kabe_server.cli.running.parallel import warm_pool, workers_option
from kabe_server.reading.lines import SUFFIXES, is_generated, looks_like_lines
from kabe_server.workers import engine


@inputs.puzzle_command
@inputs.board_option
@click.option("--certain", is_flag=True, help="Also find the marks that all solutions share.")
@click.option("--lines", is_flag=True, help="A puzzle on each line, even if there is only one.")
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

    def is_batch(start: bytes) -> bool:
        # A pipeline from `kabe generate` gets the same form of answer whatever the count.
        is_pipeline = source == "-" and board is None and is_generated(start)
        return lines or source.lower().endswith(SUFFIXES) or is_pipeline or looks_like_lines(start)

    with inputs.open_source(source) as stream:
        start = inputs.read_start(stream, is_batch)
        if is_batch(start):
            if board is not None:
                raise click.UsageError('with many puzzles, give each line its own "board"')
            Batch(kind, certain, time_limit, as_json).run(start, stream, workers)
    parsed = inputs.load_bytes(start, kind, board, with_own_marks=False)
    with warm_pool(1, parsed.puzzle.kind, "search") as pool:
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
