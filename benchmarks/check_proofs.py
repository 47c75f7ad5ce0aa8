"""Give the proof checker every step of every walkthrough, and hints on random positions."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import click

from benchmarks import common
from kabe_engine import Step, explain, hint, solve
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.propagate import move_of, position_of
from kabe_engine.logic.solve_path import SEARCH, SolvePath
from kabe_rules import NO_CLUE, UNDECIDED, UNKNOWN, Board, Puzzle, check_step

MOST_RANDOM_CELLS = 100
OUTCOMES = ("plain", "proof", "search", "broken", "rejected")

Played = tuple[Puzzle, Board, Step]


def walkthrough_steps(puzzle: Puzzle, time_limit: float | None) -> Iterator[Played]:
    board = puzzle.start_board()
    for step in explain(puzzle, time_limit=time_limit).steps:
        yield puzzle, board, step
        board = board.after(step.move)


def loosened(puzzle: Puzzle, solution: Board, rng: Random) -> Puzzle:
    """Hide some numbers behind a `?` or drop them. The solution stays valid, but may no longer be unique."""
    share = rng.choice([0, 0.1, 0.3])
    for hidden in (rng.choice([NO_CLUE, UNKNOWN]), UNKNOWN):
        clues = [hidden if clue != NO_CLUE and rng.random() < share else clue for clue in puzzle.clues]
        loose = type(puzzle)(puzzle.width, puzzle.height, clues, *puzzle.layers()[1:])
        if loose.check(solution).status == "solved":
            break
    return loose


def random_part(puzzle: Puzzle, solution: Board, rng: Random) -> Board:
    share = rng.choice([0, 0.05, 0.1, 0.2, 0.4, 0.7])
    return puzzle.fitted(Board(mark if rng.random() < share else UNDECIDED for mark in solution.marks))


def after_plain_steps(puzzle: Puzzle, board: Board) -> Board:
    """Play on until a proof is needed, since a hint on random marks is nearly always an easy one."""
    engine = engine_of(puzzle.kind)
    path = SolvePath(position_of(engine.position, puzzle, board), engine.methods, Deadline())
    for _ in path.technique_rounds():
        pass
    return board.after(move_of(path.position, path.position.filled, path.position.cleared))


def random_hints(puzzles: list[Puzzle], rng: Random, time_limit: float | None) -> Iterator[Played]:
    """Yield hints without end, each on a random part of a solution of a loosened puzzle."""
    solutions: dict[Puzzle, Board | None] = {}
    while True:
        original = rng.choice(puzzles)
        if original not in solutions:
            solutions[original] = solve(original, time_limit=time_limit).solution
        if not (solution := solutions[original]):
            continue
        puzzle = loosened(original, solution, rng)
        board = random_part(puzzle, solution, rng)
        if rng.random() < 0.5:
            board = after_plain_steps(puzzle, board)
        if step := hint(puzzle, board, near=rng.randrange(puzzle.grid.size), time_limit=time_limit).step:
            yield puzzle, board, step


def tally(steps: Iterable[Played]) -> Counter[tuple[str, str]]:
    """Count the steps by kind and outcome, and print each rejected one with all that repeats it."""
    counts: Counter[tuple[str, str]] = Counter()
    for puzzle, board, step in steps:
        answer = check_step(puzzle, board, step.to_dict(puzzle))
        if answer.status == "accepted":
            outcome = "proof" if step.proof else "plain"
        elif step.technique == SEARCH.id:
            outcome = "search"
        elif answer.status == "uncheckable" and solve(puzzle).status == "none":
            outcome = "broken"  # On the way to a conflict, the checker may see it before the engine does.
        else:
            outcome = "rejected"
            print(f"Rejected {step.technique}: {answer.reason}", flush=True)
            print(json.dumps({"puzzle": puzzle.to_dict(), "board": puzzle.board_to_dict(board)}), flush=True)
        counts[puzzle.kind, outcome] += 1
    return counts


@click.command(help=__doc__)
@common.corpus_options
@click.option("--random", "positions", type=click.IntRange(0), default=3000, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The seed of the random positions.")
@click.option("--time-limit", default=10.0, show_default=True)
def main(
    corpus: Path | None, kind: str | None, sample: int | None, positions: int, seed: int, time_limit: float
) -> None:
    puzzles = [case.puzzle for case in common.load_cases(corpus, kind, sample)]
    # The catalogue always has small puzzles with a solution, which a corpus may lack.
    small = [c.puzzle for c in common.load_cases(None, kind, None) if c.puzzle.grid.size <= MOST_RANDOM_CELLS]
    tallies = {
        "walkthroughs": tally(step for puzzle in puzzles for step in walkthrough_steps(puzzle, time_limit)),
        "random positions": tally(islice(random_hints(small, Random(seed), time_limit), positions)),
    }
    rows = [
        [name, source, *(counts[name, outcome] for outcome in OUTCOMES)]
        for source, counts in tallies.items()
        for name in sorted({name for name, _ in counts})
    ]
    common.print_table(
        ["Kind", "Steps of", "Plain", "With a proof", "Search", "On a broken board", "Rejected"], rows
    )
    sys.exit(1 if any(row[-1] for row in rows) else 0)


if __name__ == "__main__":
    main()
