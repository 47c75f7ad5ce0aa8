"""Solve variants of a corpus's largest Nurikabe: turned, with clues moved in their islands or made `?`.

Each keeps the original's solution, and most have very many more.
"""

from functools import partial
from pathlib import Path
from random import Random

import click

from benchmarks import common
from benchmarks.random_drafts import draft_options, solve_drafts
from kabe_engine import solve
from kabe_rules import CLEARED, NO_CLUE, UNKNOWN, Board, Nurikabe, Puzzle
from kabe_rules.model.regions import cell_regions
from kabe_rules.model.symmetry import SYMMETRIES

BOARDS = 10
SHARES = {
    "turned": (0, 0),
    "5% moved": (0.05, 0),
    "30% moved": (0.3, 0),
    "all moved": (1, 0),
    "2% ?": (0, 0.02),
    "10% ?": (0, 0.1),
    "30% ?": (0, 0.3),
    "60% ?": (0, 0.6),
}
"""For each family, the shares of the clues that are moved, and that become `?`."""


def variant(solved: list[tuple[Puzzle, Board]], moved: float, unknown: float, random: Random) -> Puzzle:
    puzzle, solution = random.choice(solved)
    clues = [NO_CLUE] * puzzle.grid.size
    for island in cell_regions(puzzle.grid, [mark == CLEARED for mark in solution.marks]):
        home = next(cell for cell in island if puzzle.clues[cell])
        cell = random.choice(island) if random.random() < moved else home
        clues[cell] = UNKNOWN if random.random() < unknown else puzzle.clues[home]
    return Nurikabe(puzzle.width, puzzle.height, clues).transformed(random.choice(SYMMETRIES))


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@draft_options
def main(corpus: Path, drafts: int, seed: int, time_limit: float) -> None:
    puzzles = [case.puzzle for case in common.load_cases(corpus, Nurikabe.kind, None)]
    largest = sorted(puzzles, key=lambda puzzle: puzzle.grid.size)[-BOARDS:]
    solved = [(puzzle, solution) for puzzle in largest if (solution := solve(puzzle).solution)]
    families = {name: partial(variant, solved, *shares) for name, shares in SHARES.items()}
    solve_drafts(families, drafts, seed, time_limit)


if __name__ == "__main__":
    main()
