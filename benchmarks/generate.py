"""Time the generator on one core, and describe the puzzles that it makes."""

import statistics

import click

from benchmarks import common
from kabe_engine import generate, solve
from kabe_engine.generator.generate import checked_spec
from kabe_rules import CLEARED, KINDS, LEVELS, BadField, Puzzle

SIDES_AND_LEVELS = (*((10, level) for level in LEVELS), (12, "hard"), (12, "expert"), (17, "medium"))


def traits(puzzle: Puzzle) -> list[float]:
    """Measure clues, share of 1s and 2s, largest clue, cleared slots, and share of like neighbours."""
    clues = [puzzle.clues[cell] for cell in puzzle.clue_cells] or [0]
    solution = solve(puzzle).solution
    edges = puzzle.grid.edge_cells
    alike = sum(all(layer[a] == layer[b] for layer in puzzle.layers()[1:]) for a, b in edges) / len(edges)
    small = sum(clue <= 2 for clue in clues) / len(clues)
    return [len(clues), small, max(clues), solution.marks.count(CLEARED) if solution else 0, alike]


def possible_width(kind: str, side: int, level: str) -> int:
    """Add a column if the kind cannot fill a square board of this side, because its area is odd."""
    try:
        checked_spec(kind, side, side, level)
    except BadField:
        return side + 1
    return side


@click.command(help=__doc__)
@click.option("--kind", type=click.Choice(KINDS), help="Only this kind.")
@click.option("--count", default=9, show_default=True, help="Puzzles of each size and level.")
def main(kind: str | None, count: int) -> None:
    rows = []
    for name in [kind] if kind else KINDS:
        for side, level in SIDES_AND_LEVELS:
            width = possible_width(name, side, level)
            runs = [common.timed(generate, name, width, side, level, seed=seed) for seed in range(count)]
            seconds = [run[1] for run in runs]
            columns = zip(*(traits(made.puzzle) for made, _ in runs), strict=True)
            medians = [f"{statistics.median(column):.3g}" for column in columns]
            times = f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}"
            rows.append([name, f"{width}x{side}", level, *times, *medians])
    described = ["Clues", "1s and 2s", "Largest clue", "Cleared slots", "Like neighbours"]
    common.print_table(["Kind", "Size", "Level", "Median s", "Worst s", *described], rows)
    common.print_peak_memory()


if __name__ == "__main__":
    main()
