"""`kabe solve`: prove that a puzzle, or each of many, has one solution, several or none."""

import click

from kabe_engine import SolveResult
from kabe_engine.solver.solve import MOST_COUNTED
from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import open_source, parse_puzzle
from kabe_server.cli.output.board_text import board_text
from kabe_server.cli.output.terminal import exit_with_verdict, say, say_json
from kabe_server.cli.running.batch import Batch
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.reading.lines import SUFFIXES, is_generated, looks_like_lines, read_start
from kabe_server.workers import engine


@options.puzzle_command
@options.board_option
@click.option("--certain", is_flag=True, help="Also find the marks that all solutions share.")
@click.option(
    "--count", type=click.IntRange(1, MOST_COUNTED), help="Also count the solutions, up to this many."
)
@click.option("--list", "lists", is_flag=True, help="With --count, print each solution that was counted.")
@click.option("--lines", is_flag=True, help="A puzzle on each line, even if there is only one.")
@options.workers_option
@options.time_limit_option(10)
@options.json_option
def command(
    source: str,
    kind: str | None,
    board: str | None,
    certain: bool,
    count: int | None,
    lists: bool,
    lines: bool,
    workers: int,
    time_limit: float,
    as_json: bool,
) -> None:
    """Prove that a puzzle, or each of many, has one solution, several or none."""
    if lists and not count:
        raise click.UsageError(Message("cli.solve.list-needs-count").render())

    def is_batch(start: bytes) -> bool:
        # A pipeline from `kabe generate` gets the same form of answer whatever the count.
        is_pipeline = source == "-" and board is None and is_generated(start)
        return lines or source.lower().endswith(SUFFIXES) or is_pipeline or looks_like_lines(start)

    with open_source(source) as stream:
        start = read_start(stream, is_batch)
        if is_batch(start):
            if board is not None:
                raise click.UsageError(Message("cli.solve.board-for-many").render())
            Batch(kind, certain, time_limit, as_json, count, lists).run(start, stream, workers)
    parsed = parse_puzzle(start, kind, board, with_own_marks=False)
    with warm_pool(1, parsed.puzzle.kind, "search") as pool:
        result = engine.solve(pool, parsed.puzzle, parsed.board, certain, count, time_limit=time_limit)
    if as_json:
        say_json({**result.to_dict(with_solutions=lists), "notes": parsed.notes})
    else:
        _describe(result, keeps_marks=parsed.board is not None, lists=lists)
    exit_with_verdict(result.status)


def _describe(result: SolveResult, keeps_marks: bool, lists: bool) -> None:
    first, *others = (lists and result.solutions) or (result.solution, result.other_solution)
    say(board_text(result.puzzle, first))
    for other in filter(None, others):
        say(Message("cli.solve.another"))
        say(board_text(result.puzzle, other))
    if result.other_solution and result.certain:
        say(Message("cli.solve.shared"))
        say(board_text(result.puzzle, result.certain))
    if result.count is not None:
        say(Message("cli.solve.count", count=result.count, is_all=result.counted_all))
    if result.status == "none" and not keeps_marks:
        say(Message("cli.solve.see-why"))
    verdict, seconds = Message(f"cli.verdict.{result.status}"), f"{result.seconds:.3f}"
    say(
        Message(
            "cli.solve.summary", status=result.status, marks=keeps_marks, verdict=verdict, seconds=seconds
        )
    )
