"""Show how solving time grows from about 1,000 cells to 10,000."""

import statistics
from collections import Counter
from importlib import import_module

import click

from benchmarks import common
from benchmarks.large import side_by_side
from kabe_engine import solve
from kabe_rules import KINDS, Puzzle

SIDES = (32, 100)
JOINED_SIDES = (30, 100)
TIME_LIMIT = 10


def measure(puzzles: list[Puzzle]) -> list[str]:
    runs = [common.timed(solve, puzzle, time_limit=TIME_LIMIT) for puzzle in puzzles]
    median = statistics.median(seconds for _, seconds in runs)
    verdicts = Counter(result.status for result, _ in runs)
    return [
        f"{puzzles[0].width}x{puzzles[0].height}",
        f"{median:.3f}",
        f"{median / puzzles[0].grid.size * 1e6:.0f}",
        ", ".join(f"{count} {status}" for status, count in verdicts.most_common()),
    ]


@click.command(help=__doc__)
@click.option("--boards", default=3, show_default=True, help="Of each size and kind.")
def main(boards: int) -> None:
    headings = ["Size", "Median s", "Microseconds a cell", "Verdicts"]
    rows = []
    for kind in KINDS:
        build = import_module(f"benchmarks.large.{kind.replace('-', '_')}").build
        rows += [[kind, *measure([build(side, side, seed) for seed in range(boards)])] for side in SIDES]
    common.print_table(["Built to be unique", *headings], rows)
    common.print_peak_memory()
    rows = [
        [kind, *measure([side_by_side.build(kind, side, seed) for seed in range(boards)])]
        for kind in KINDS
        for side in JOINED_SIDES
    ]
    common.print_table(["10x10 puzzles side by side", *headings], rows)
    common.print_peak_memory()


if __name__ == "__main__":
    main()
