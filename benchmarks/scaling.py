"""Show how solving, grading and explaining grow from about 1,000 cells to 10,000.

Each run has a process of its own, so that its peak memory is its own.
"""

import multiprocessing
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import click

from benchmarks import common
from benchmarks.large import side_by_side
from kabe_engine import explain, grade, solve
from kabe_rules import KINDS, NO_CLUE, Puzzle, read

JOBS: dict[str, Callable[..., Any]] = {"solve": solve, "grade": grade, "explain": explain}
LARGE_SIDE = 100


class Arrangement(NamedTuple):
    name: str
    small_side: int
    build: Callable[[int, int], Puzzle]
    """This takes a side and a seed."""


class Run(NamedTuple):
    status: str
    seconds: float
    megabytes: float


def arrangements(kind: str, corpus: Path | None) -> Iterator[Arrangement]:
    unique = import_module(f"benchmarks.large.{kind.replace('-', '_')}").build
    yield Arrangement("built to be unique", 32, lambda side, seed: unique(side, side, seed))
    puzzles = [case.puzzle for case in common.load_cases(corpus, kind, None)]
    stock = [
        each for each in puzzles if each.width == each.height == side_by_side.SIDE and solve(each).solution
    ]
    yield Arrangement("side by side", 30, partial(side_by_side.build, stock))
    if stock[0].flags:
        yield Arrangement("staggered", 30, partial(side_by_side.build, stock, staggered=True))


def run(job: str, fields: dict[str, Any], time_limit: float) -> Run:
    puzzle = read(fields)
    JOBS[job](type(puzzle)(2, 1, [1, NO_CLUE], *[[0, 1] for _ in puzzle.flags]))  # to leave imports untimed
    result, seconds = common.timed(JOBS[job], puzzle, time_limit=time_limit)
    return Run(result.status, seconds, common.peak_megabytes())


def measure(job: str, small: list[Puzzle], large: list[Puzzle], time_limit: float) -> list[str]:
    calls = [(job, puzzle.to_dict(), time_limit) for puzzle in small + large]
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        runs = pool.starmap(run, calls, chunksize=1)
    small_runs, large_runs = runs[: len(small)], runs[len(small) :]
    before, after = (statistics.median(each.seconds for each in part) for part in (small_runs, large_runs))
    verdicts = Counter(each.status for each in large_runs)
    return [
        f"{before:.3f}",
        f"{after:.2f}",
        f"{max(each.seconds for each in large_runs):.2f}",
        f"{after / large[0].grid.size / (before / small[0].grid.size):.1f}",
        f"{max(each.megabytes for each in large_runs):.0f}",
        ", ".join(f"{count} {status}" for status, count in verdicts.most_common()),
    ]


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--kind", type=click.Choice(KINDS), help="Only this kind.")
@click.option("--job", type=click.Choice(list(JOBS)), help="Only this job.")
@click.option("--boards", default=3, show_default=True, help="Of each size and arrangement.")
@click.option("--time-limit", default=10.0, show_default=True)
def main(corpus: Path | None, kind: str | None, job: str | None, boards: int, time_limit: float) -> None:
    rows = []
    for name in [kind] if kind else KINDS:
        for title, small_side, build in arrangements(name, corpus):
            small, large = (
                [build(side, seed) for seed in range(boards)] for side in (small_side, LARGE_SIDE)
            )
            rows += [
                [name, title, each, *measure(each, small, large, time_limit)]
                for each in JOBS
                if job in (each, None)
            ]
    figures = ["Small: median s", "100x100: median s", "Worst s", "Growth per cell", "Peak MB", "Verdicts"]
    common.print_table(["Kind", "Boards", "Job", *figures], rows)


if __name__ == "__main__":
    main()
