"""Time the verdict on a setter's drafts: boards of up to 100 cells with their clues disturbed."""

from collections.abc import Callable
from pathlib import Path
from random import Random

import click

from benchmarks import common
from kabe_engine import solve
from kabe_rules import KINDS, NO_CLUE, UNKNOWN, Puzzle

QUICK_SECONDS = 0.1
Edit = Callable[[Puzzle, Random], dict[int, int]]


def changed(puzzle: Puzzle, random: Random) -> dict[int, int]:
    cell = random.choice(puzzle.clue_cells)
    return {cell: random.choice([size for step in (-2, -1, 1, 2) if (size := puzzle.clues[cell] + step) > 0])}


def moved(puzzle: Puzzle, random: Random) -> dict[int, int]:
    cell = random.choice(puzzle.clue_cells)
    return {cell: NO_CLUE, random.choice(puzzle.grid.neighbours[cell]): puzzle.clues[cell]}


def removed(puzzle: Puzzle, random: Random) -> dict[int, int]:
    return {random.choice(puzzle.clue_cells): NO_CLUE}


def nearly_empty(puzzle: Puzzle, random: Random) -> dict[int, int]:
    cells = random.sample(puzzle.clue_cells, len(puzzle.clue_cells))
    return dict.fromkeys(cells[random.randint(0, 3) :], NO_CLUE)


def many_unknown(puzzle: Puzzle, random: Random) -> dict[int, int]:
    share = random.uniform(0.3, 1)
    return {cell: UNKNOWN for cell in puzzle.clue_cells if random.random() < share}


EDITS: tuple[Edit, ...] = (changed, moved, removed, nearly_empty, many_unknown)


def draft(puzzle: Puzzle, edit: Edit, random: Random) -> Puzzle:
    edits = edit(puzzle, random)
    clues = [edits.get(cell, clue) for cell, clue in enumerate(puzzle.clues)]
    return type(puzzle)(puzzle.width, puzzle.height, clues, *puzzle.layers()[1:])


@click.command(help=__doc__)
@common.corpus_options
@click.option("--time-limit", default=5.0, show_default=True)
@click.option("--certain", is_flag=True, help="Also find the marks that all solutions share.")
def main(corpus: Path | None, kind: str | None, sample: int | None, time_limit: float, certain: bool) -> None:
    small = [case.puzzle for case in common.load_cases(corpus, kind, None) if case.puzzle.grid.size <= 100]
    rows = []
    for name in KINDS:
        puzzles = [puzzle for puzzle in small if puzzle.kind == name and puzzle.clue_cells]
        for edit in EDITS if puzzles else ():
            random = Random(edit.__name__)
            drafts = [draft(random.choice(puzzles), edit, random) for _ in range(sample or 100)]
            runs = [common.timed(solve, puzzle, certain=certain, time_limit=time_limit) for puzzle in drafts]
            seconds = [run[1] for run in runs]
            quick = sum(time <= QUICK_SECONDS for time in seconds) / len(runs)
            timeouts = sum(result.status == "timeout" for result, _ in runs)
            rows.append(
                [name, edit.__name__.replace("_", " "), *common.spread(seconds), f"{quick:.0%}", timeouts]
            )
    common.print_table(["Kind", "Draft", *common.SPREAD_HEADINGS, "In 100 ms", "Time-outs"], rows)


if __name__ == "__main__":
    main()
