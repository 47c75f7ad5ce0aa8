"""Solve random Double Choco drafts of up to 12x12, whose few large clues stand in a few large fields."""

from collections import Counter
from collections.abc import Callable
from random import Random

import click

from benchmarks import common
from kabe_engine import solve
from kabe_rules import NO_CLUE, DoubleChoco

SIDES = (6, 8, 8, 9, 10, 10, 10, 11, 12, 12, 12)
MOST_CLUES = 6

Rank = Callable[[float, float], float]
"""Given a cell's row and column, each from -1 to 1, this says how soon it turns gray."""


def halves(random: Random) -> Rank:
    return random.choice([lambda row, column: row, lambda row, column: column])


def diagonal(random: Random) -> Rank:
    return lambda row, column: row + column


def quadrants(random: Random) -> Rank:
    return lambda row, column: (row < 0) == (column < 0)


def corner(random: Random) -> Rank:
    return lambda row, column: max(row, column)


def frame(random: Random) -> Rank:
    return lambda row, column: max(abs(row), abs(column))


def stripes(random: Random) -> Rank:
    count = random.choice([3, 4])
    return lambda row, column: abs(column) if count == 3 else int(2 * (column + 1)) % 2


def blobs(random: Random) -> Rank:
    centres = [(random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(random.randint(1, 4))]
    return lambda row, column: min((row - down) ** 2 + (column - across) ** 2 for down, across in centres)


PATTERNS = (halves, diagonal, quadrants, corner, frame, stripes, blobs)


def any_sizes(random: Random, count: int, half: int) -> list[int]:
    largest = min(half // 2, half * 3 // 2 // count)
    return [random.randint(random.choice([2, largest // 2]), largest) for _ in range(count)]


def sizes_off_by_one(random: Random, count: int, half: int) -> list[int]:
    """Each is within one of the same size, so that some may share a room and the others just may not."""
    size = random.randint(6, half // 3)
    return [size + random.randint(-1, 1) for _ in range(count)]


def build(random: Random, pattern: Callable[[Random], Rank]) -> DoubleChoco:
    """Half of the cells are gray, so that counting alone seldom shows that there is no solution."""
    width = random.choice(SIDES)
    height = width if width % 2 == 0 and random.random() < 0.7 else random.choice([8, 10, 12])
    cells = range(width * height)
    rank, half = pattern(random), len(cells) // 2
    ranks = [
        rank((2 * (cell // width) + 1) / height - 1, (2 * (cell % width) + 1) / width - 1) for cell in cells
    ]
    gray = set(sorted(cells, key=lambda cell: round(ranks[cell], 9))[:half])
    sizes = random.choice([any_sizes, any_sizes, sizes_off_by_one])(
        random, random.randint(1, MOST_CLUES), half
    )
    clues = dict(zip(random.sample(cells, len(sizes)), sizes, strict=True))
    return DoubleChoco(
        width, height, [clues.get(cell, NO_CLUE) for cell in cells], [int(cell in gray) for cell in cells]
    )


@click.command(help=__doc__)
@click.option("--drafts", default=500, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--time-limit", default=10.0, show_default=True)
def main(drafts: int, seed: int, time_limit: float) -> None:
    random = Random(seed)
    runs: dict[str, list[tuple[str, float]]] = {pattern.__name__: [] for pattern in PATTERNS}
    for index in range(drafts):
        pattern = PATTERNS[index % len(PATTERNS)]
        puzzle = build(random, pattern)
        result, seconds = common.timed(solve, puzzle, time_limit=time_limit)
        runs[pattern.__name__].append((result.status, seconds))
    runs["all"] = [run for group in runs.values() for run in group]
    verdicts = ("none", "unique", "multiple", "timeout")
    rows = []
    for name, group in runs.items():
        counts = Counter(status for status, _ in group)
        spread = common.spread([seconds for _, seconds in group])
        rows.append([name, len(group), *spread, *[counts[verdict] for verdict in verdicts]])
    common.print_table(["Gray", "Drafts", *common.SPREAD_HEADINGS, *map(str.capitalize, verdicts)], rows)


if __name__ == "__main__":
    main()
