"""What the benchmarks of random drafts share: their flags, their run and their table."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import cycle, islice
from random import Random
from typing import get_args

import click

from benchmarks import common
from kabe_engine import SolveResult, solve
from kabe_engine.solver.solve import Verdict
from kabe_rules import Puzzle, write

VERDICTS = get_args(Verdict)
SLOWEST_SHOWN = 5

Family = Callable[[Random], Puzzle]
Run = tuple[SolveResult, float]


def draft_options(command: common.Command) -> common.Command:
    """The options that `solve_drafts` takes."""
    for option in (
        click.option("--time-limit", default=10.0, show_default=True, help="Seconds for each draft."),
        click.option("--seed", default=0, show_default=True),
        click.option("--drafts", default=500, show_default=True),
    ):
        command = option(command)
    return command


def solve_drafts(families: Mapping[str, Family], drafts: int, seed: int, time_limit: float) -> None:
    """Solve a draft of each family in turn, and print the times, the verdicts and the slowest drafts."""
    random = Random(seed)
    groups: dict[str, list[Run]] = {name: [] for name in families}
    for name in islice(cycle(families), drafts):
        groups[name].append(common.timed(solve, families[name](random), time_limit=time_limit))
    runs = groups["all"] = [run for group in groups.values() for run in group]
    rows = []
    for name, group in groups.items():
        counts = Counter(result.status for result, _ in group)
        spread = common.spread([seconds for _, seconds in group])
        rows.append([name, len(group), *spread, *[counts[verdict] for verdict in VERDICTS]])
    common.print_table(["Family", "Drafts", *common.SPREAD_HEADINGS, *map(str.capitalize, VERDICTS)], rows)
    for result, seconds in sorted(runs, key=lambda run: -run[1])[:SLOWEST_SHOWN]:
        print(f"{seconds:.2f} s, {result.status}: {write(result.puzzle, 'puzzlink')}")
