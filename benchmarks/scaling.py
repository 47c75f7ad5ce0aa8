"""Show how solving time grows from about 1,000 cells to 10,000."""

import statistics
from importlib import import_module

import click

from benchmarks import common
from kabe_engine import solve
from kabe_rules import KINDS

SIDES = (32, 100)


@click.command(help=__doc__)
@click.option("--boards", default=3, show_default=True, help="Of each size and kind.")
def main(boards: int) -> None:
    rows = []
    for kind in KINDS:
        build = import_module(f"benchmarks.large.{kind.replace('-', '_')}").build
        for side in SIDES:
            runs = [common.timed(solve, build(side, side, seed), time_limit=60) for seed in range(boards)]
            median = statistics.median(seconds for _, seconds in runs)
            verdicts = ", ".join(sorted({result.status for result, _ in runs}))
            rows.append([kind, f"{side}x{side}", f"{median:.3f}", f"{median / side**2 * 1e6:.0f}", verdicts])
    common.print_table(["Kind", "Size", "Median s", "Microseconds a cell", "Verdicts"], rows)
    common.print_peak_memory()


if __name__ == "__main__":
    main()
