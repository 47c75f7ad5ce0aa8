"""What the engine's benchmarks share: their puzzles, their clock and their tables."""

import json
import math
import random
import resource
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from kabe_rules import KINDS, Puzzle, read
from kabe_server import catalogue

SIZE_CLASSES = ((100, "to 100 cells"), (324, "to 324 cells"), (math.inf, "larger"))

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])


@dataclass(frozen=True)
class Case:
    id: str
    puzzle: Puzzle
    label: str | None = None
    """The source's own difficulty, if it gives one."""
    source: str = ""


def corpus_options(command: Command) -> Command:
    """The options that `load_cases` takes."""
    for option in (
        click.option(
            "--sample", type=click.IntRange(1), help="Take a seeded sample of this many of each kind."
        ),
        click.option("--kind", type=click.Choice(KINDS), help="Only this kind."),
        click.argument(
            "corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False
        ),
    ):
        command = option(command)
    return command


def load_cases(corpus: Path | None, kind: str | None, sample: int | None) -> list[Case]:
    """A JSON Lines file of puzzle objects, each with an `id`, or else the catalogue."""
    if corpus:
        rows = [json.loads(line) for line in corpus.read_text("utf-8-sig").splitlines() if line.strip()]
        cases = [
            Case(str(row.get("id", at)), read(row), row.get("level"), row.get("source", ""))
            for at, row in enumerate(rows, 1)
        ]
    else:
        entries = [entry for name in KINDS for entry in catalogue.entries(name)]
        cases = [Case(f"{entry.kind}-{entry.code}", entry.puzzle) for entry in entries]
    chosen = []
    for name in [kind] if kind else KINDS:
        of_kind = [case for case in cases if case.puzzle.kind == name]
        chosen += random.Random(0).sample(of_kind, min(sample, len(of_kind))) if sample else of_kind
    return chosen


def by_size_class(cases: Iterable[Case]) -> list[tuple[str, str, list[Case]]]:
    groups = defaultdict(list)
    for case in cases:
        size_class = next(entry for entry in SIZE_CLASSES if case.puzzle.grid.size <= entry[0])
        groups[KINDS.index(case.puzzle.kind), size_class].append(case)
    return [(KINDS[kind], name, group) for (kind, (_, name)), group in sorted(groups.items())]


def timed(function: Callable[..., T], *arguments: Any, **options: Any) -> tuple[T, float]:
    """The result, and the CPU seconds that it took."""
    start = time.process_time()
    result = function(*arguments, **options)
    return result, time.process_time() - start


def spread(seconds: Sequence[float], percentile: int = 90) -> list[str]:
    """Median, a high percentile and worst, in milliseconds."""
    if not seconds:
        return ["-"] * 3
    ordered = sorted(seconds)
    figures = statistics.median(ordered), ordered[len(ordered) * percentile // 100], ordered[-1]
    return [f"{figure * 1e3:,.{2 if figure < 0.01 else 0}f}" for figure in figures]


SPREAD_HEADINGS = ("Median ms", "90th ms", "Worst ms")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, so that it can go into the docs as it is."""
    lines = [list(headings), ["---"] * len(headings), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)) + " |")
    print()


def peak_megabytes() -> float:
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 1e6


def print_peak_memory() -> None:
    print(f"Peak memory: {peak_megabytes():.0f} MB")
