"""Time reviews of awkward 10x10 games: right marks in a random order, with slips and waits."""

import random
from pathlib import Path
from typing import Any

import click

from benchmarks import common
from kabe_engine import review, solve
from kabe_rules import FILLED, UNDECIDED, Board, Puzzle

SLIP_CHANCE = 0.02
WAIT_CHANCE = 0.04


def random_game(puzzle: Puzzle, solution: Board, rng: random.Random) -> list[dict[str, Any]]:
    slots = [slot for slot, mark in enumerate(puzzle.start_board().marks) if mark == UNDECIDED]
    moves: list[dict[str, Any]] = []
    clock = 0
    for slot in rng.sample(slots, len(slots)):
        right, wrong = ("filled", "cleared") if solution.marks[slot] == FILLED else ("cleared", "filled")
        for field in (wrong, right) if rng.random() < SLIP_CHANCE else (right,):
            clock += 90 if rng.random() < WAIT_CHANCE else 3
            moves.append({field: [slot], "seconds": clock})
    return moves


@click.command(help=__doc__)
@common.corpus_options
def main(corpus: Path | None, kind: str | None, sample: int | None) -> None:
    seconds: dict[str, list[float]] = {}
    for case in common.load_cases(corpus, kind, sample):
        puzzle = case.puzzle
        if (puzzle.width, puzzle.height) == (10, 10) and (solution := solve(puzzle).solution):
            moves = random_game(puzzle, solution, random.Random(0))
            seconds.setdefault(puzzle.kind, []).append(common.timed(review, puzzle, moves)[1])
    rows = [[name, len(times), *common.spread(times)] for name, times in seconds.items()]
    common.print_table(["Kind", "Games", *common.SPREAD_HEADINGS], rows)


if __name__ == "__main__":
    main()
