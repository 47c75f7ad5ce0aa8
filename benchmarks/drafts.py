"""Time the verdict on a setter's drafts: boards of up to 100 cells with their clues disturbed."""

from collections.abc import Callable
from pathlib import Path
from random import Random

import click

from benchmarks import common
from kabe_engine import solve
from kabe_rules import KINDS, NO_CLUE, UNKNOWN, Puzzle
from kabe_rules.model.editing import with_clues

QUICK_SECONDS = 0.1
FIELDS_SIDE = 12
Edit = Callable[[Puzzle, Random], Puzzle]


def changed(puzzle: Puzzle, random: Random) -> Puzzle:
    cell = random.choice(puzzle.clue_cells)
    sizes = [size for step in (-2, -1, 1, 2) if (size := puzzle.clues[cell] + step) > 0]
    return with_clues(puzzle, {cell: random.choice(sizes)})


def moved(puzzle: Puzzle, random: Random) -> Puzzle:
    cell = random.choice(puzzle.clue_cells)
    return with_clues(
        puzzle, {cell: NO_CLUE, random.choice(puzzle.grid.neighbours[cell]): puzzle.clues[cell]}
    )


def removed(puzzle: Puzzle, random: Random) -> Puzzle:
    return with_clues(puzzle, {random.choice(puzzle.clue_cells): NO_CLUE})


def nearly_empty(puzzle: Puzzle, random: Random) -> Puzzle:
    cells = random.sample(puzzle.clue_cells, len(puzzle.clue_cells))
    return with_clues(puzzle, dict.fromkeys(cells[random.randint(0, 3) :], NO_CLUE))


def many_unknown(puzzle: Puzzle, random: Random) -> Puzzle:
    share = random.uniform(0.3, 1)
    return with_clues(puzzle, {cell: UNKNOWN for cell in puzzle.clue_cells if random.random() < share})


def few_large_clues(puzzle: Puzzle, random: Random) -> Puzzle:
    """Replace the clues by one to five that add up to about half of the cells that clues can count."""
    cells = random.sample(range(puzzle.grid.size), min(random.randint(1, 5), puzzle.grid.size))
    mean = puzzle.grid.size / (1 + len(puzzle.flags)) / 2 / len(cells)
    clues = {cell: 1 + int(mean * random.uniform(0.6, 1.6)) for cell in cells}
    return with_clues(puzzle, dict.fromkeys(puzzle.clue_cells, NO_CLUE) | clues)


def two_fields(puzzle: Puzzle, random: Random) -> Puzzle:
    """Make a 12x12 whose right half is flagged, with up to five clues."""
    cells = range(FIELDS_SIDE**2)
    half = [int(2 * (cell % FIELDS_SIDE) >= FIELDS_SIDE) for cell in cells]
    blank = type(puzzle)(FIELDS_SIDE, FIELDS_SIDE, [NO_CLUE for _ in cells], *[half for _ in puzzle.flags])
    clued = random.sample(cells, random.randint(0, 5))
    return with_clues(blank, {cell: random.randint(1, FIELDS_SIDE) for cell in clued})


def edits_for(puzzle: Puzzle) -> list[Edit]:
    edits: list[Edit] = [changed, moved, removed, nearly_empty, many_unknown, few_large_clues]
    return [*edits, two_fields] if puzzle.flags else edits


@click.command(help=__doc__)
@common.corpus_options
@click.option("--time-limit", default=5.0, show_default=True)
@click.option("--certain", is_flag=True, help="Also find the marks that all solutions share.")
def main(corpus: Path | None, kind: str | None, sample: int | None, time_limit: float, certain: bool) -> None:
    small = [case.puzzle for case in common.load_cases(corpus, kind, None) if case.puzzle.grid.size <= 100]
    rows = []
    for name in KINDS:
        puzzles = [puzzle for puzzle in small if puzzle.kind == name and puzzle.clue_cells]
        for edit in edits_for(puzzles[0]) if puzzles else ():
            random = Random(edit.__name__)
            drafts = [edit(random.choice(puzzles), random) for _ in range(sample or 100)]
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
