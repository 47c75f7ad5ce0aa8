"""Time the generator on the clue positions, and on the gray, of each published 10x10 in CORPUS."""

import sys
import time
from pathlib import Path

import click

from benchmarks import common
from kabe_engine import OutOfTime, generate
from kabe_rules import KINDS, LEVELS, BadField, Puzzle

SIDE = 10
GOAL_SECONDS = 20


def table_of(puzzle: Puzzle, part: str) -> object:
    shape = puzzle.to_dict()
    return shape.get(part) or [[int(clue is not None) for clue in row] for row in shape["clues"]]


def seconds_to_make(puzzle: Puzzle, part: str, level: str | None) -> float | None:
    """Return the CPU seconds that a puzzle like this one took, or None if the goal's time was not enough."""
    start = time.process_time()

    def watch(_: float) -> None:
        if time.process_time() > start + GOAL_SECONDS:
            raise OutOfTime

    try:
        generate(
            puzzle.kind,
            SIDE,
            SIDE,
            level,
            seed=0,
            theme={part: table_of(puzzle, part)},
            time_limit=10 * GOAL_SECONDS,
            progress=watch,
        )
    except (OutOfTime, BadField):
        return None
    seconds = time.process_time() - start
    return seconds if seconds <= GOAL_SECONDS else None


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--kind", type=click.Choice(KINDS), help="Only this kind.")
@click.option("--sample", type=click.IntRange(1), default=30, show_default=True, help="Puzzles of each kind.")
@click.option("--level", type=click.Choice(LEVELS), help="By default, any level will do.")
def main(corpus: Path, kind: str | None, sample: int, level: str | None) -> None:
    rows = []
    for name in [kind] if kind else KINDS:
        cases = common.load_cases(corpus, name, sample=sys.maxsize)
        puzzles = [case.puzzle for case in cases if case.puzzle.width == case.puzzle.height == SIDE][:sample]
        for part in ("positions", *puzzles[0].flags):
            times = [seconds_to_make(puzzle, part, level) for puzzle in puzzles]
            made = [seconds for seconds in times if seconds is not None]
            rows.append([name, part, f"{len(made)} of {len(times)}", *common.spread(made)])
    common.print_table(["Kind", "Theme", f"Within {GOAL_SECONDS} s", *common.SPREAD_HEADINGS], rows)


if __name__ == "__main__":
    main()
