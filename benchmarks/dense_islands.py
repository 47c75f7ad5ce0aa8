"""Count the time-outs on Nurikabe drafts of up to 12x12 whose few large islands fill most of the board."""

from random import Random

import click

from benchmarks.random_drafts import draft_options, solve_drafts
from kabe_rules import NO_CLUE, Nurikabe


def dense_draft(random: Random) -> Nurikabe:
    """Scatter two to eight clues that do not touch, and that add up to between 55% and 82% of the cells."""
    width = random.choice([8, 10, 12, 12])
    height = random.choice([width, width, random.randint(8, 12)])
    clues = [NO_CLUE] * (width * height)
    neighbours = Nurikabe(width, height, clues).grid.neighbours
    spread = random.choice([0.1, 0.5])
    weights = [random.uniform(1 - spread, 1 + spread) for _ in range(random.randint(2, 8))]
    land = len(clues) * random.uniform(0.55, 0.82)
    for weight in weights:
        free = [cell for cell, near in enumerate(neighbours) if not any(clues[c] for c in (cell, *near))]
        clues[random.choice(free)] = round(land * weight / sum(weights))
    return Nurikabe(width, height, clues)


@click.command(help=__doc__)
@draft_options
def main(drafts: int, seed: int, time_limit: float) -> None:
    solve_drafts({"all": dense_draft}, drafts, seed, time_limit)


if __name__ == "__main__":
    main()
