"""Spoil unique 10x10 puzzles, and measure how often, how well and how quickly `repair` mends them."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import click

from benchmarks import common
from benchmarks.drafts import Edit, changed, moved, removed
from kabe_engine import repair, solve
from kabe_rules import KINDS, Puzzle

SIDE = 10
GOAL_EDITS = 2
GOAL_SECONDS = 3


def two_slips(puzzle: Puzzle, random: Random) -> Puzzle:
    return changed(random.choice([changed, removed])(puzzle, random), random)


def four_removed(puzzle: Puzzle, random: Random) -> Puzzle:
    for _ in range(min(4, len(puzzle.clue_cells))):
        puzzle = removed(puzzle, random)
    return puzzle


def spoilt_drafts(puzzles: list[Puzzle], edit: Edit) -> Iterator[Puzzle]:
    """Yield drafts that the edit has spoilt. Those that are still unique need no repair, and do not count."""
    random = Random(edit.__name__)
    while True:
        puzzle = random.choice(puzzles)
        draft = edit(puzzle, random)
        if _status(draft) != "unique" and _status(puzzle) == "unique":
            yield draft


def _status(puzzle: Puzzle) -> str:
    return solve(puzzle, time_limit=GOAL_SECONDS).status


def measured(drafts: list[Puzzle], time_limit: float) -> list[object]:
    """A draft meets the goal only if the whole call, with the levels of all its suggestions, is in time."""
    runs = [common.timed(repair, draft, time_limit=time_limit) for draft in drafts]
    edits: Counter[int] = Counter()
    in_goal = 0
    for result, seconds in runs:
        if any(solve(each.puzzle).status != "unique" for each in result.suggestions):
            raise click.ClickException(f"a suggestion is not unique for {result.puzzle.to_dict()}")
        fewest = len(result.suggestions[0].edits) if result.suggestions else 0
        edits[min(fewest, GOAL_EDITS + 1)] += 1
        in_goal += 0 < fewest <= GOAL_EDITS and seconds <= GOAL_SECONDS and not result.timed_out
    times = common.spread([seconds for _, seconds in runs])
    return [len(runs), edits[1], edits[2], edits[3], edits[0], f"{in_goal / len(runs):.1%}", *times]


@click.command(help=__doc__)
@common.corpus_options
@click.option("--time-limit", default=30.0, show_default=True)
@click.option("--harder", is_flag=True, help="Move a clue, make two slips or remove four clues instead.")
def main(corpus: Path | None, kind: str | None, sample: int | None, time_limit: float, harder: bool) -> None:
    all_puzzles = [case.puzzle for case in common.load_cases(corpus, kind, None)]
    rows = []
    for name in KINDS:
        puzzles = [
            each
            for each in all_puzzles
            if each.kind == name and each.width == each.height == SIDE and len(each.clue_cells) > 1
        ]
        for edit in ([moved, two_slips, four_removed] if harder else [changed, removed]) if puzzles else ():
            drafts = list(islice(spoilt_drafts(puzzles, edit), sample or 100))
            rows.append([name, edit.__name__.replace("_", " "), *measured(drafts, time_limit)])
    counts = ["Drafts", "1 edit", "2", "More", "Unrepaired", "In the goal"]
    common.print_table(["Kind", "Clues", *counts, *common.SPREAD_HEADINGS], rows)


if __name__ == "__main__":
    main()
