"""Solve random Double Choco drafts of up to 12x12, whose few large clues stand in a few large fields."""

from collections.abc import Callable
from functools import partial
from random import Random

import click

from benchmarks.random_drafts import draft_options, solve_drafts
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
@draft_options
def main(drafts: int, seed: int, time_limit: float) -> None:
    families = {pattern.__name__: partial(build, pattern=pattern) for pattern in PATTERNS}
    solve_drafts(families, drafts, seed, time_limit)


if __name__ == "__main__":
    main()
