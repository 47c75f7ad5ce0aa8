"""Count the time-outs on Nurikabe drafts of up to 12x12 whose few large islands fill most of the board."""

from collections import Counter
from random import Random

import click

from benchmarks import common
from kabe_engine import solve
from kabe_rules import NO_CLUE, Nurikabe, write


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
@click.option("--sample", default=500, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--time-limit", default=10.0, show_default=True)
def main(sample: int, seed: int, time_limit: float) -> None:
    random = Random(seed)
    runs = [common.timed(solve, dense_draft(random), time_limit=time_limit) for _ in range(sample)]
    verdicts = Counter(result.status for result, _ in runs)
    figures = [*common.spread([seconds for _, seconds in runs]), *verdicts.values()]
    common.print_table(["Drafts", *common.SPREAD_HEADINGS, *verdicts], [[sample, *figures]])
    for result, seconds in sorted(runs, key=lambda run: -run[1])[:5]:
        print(f"{seconds:.2f} s, {result.status}: {write(result.puzzle, 'descriptor')}")


if __name__ == "__main__":
    main()
