"""Explain every puzzle, replay each step against the solution, and time walkthroughs and hints."""

import statistics
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks import common
from benchmarks.common import Case
from kabe_engine import Step, explain, hint, solve
from kabe_engine.logic.proof import LARGEST_SMALL_PROOF
from kabe_engine.logic.solve_path import SEARCH
from kabe_rules import UNDECIDED, Board

TIMED_SIZES = ((10, 10), (17, 17))
HINT_SIZE = (10, 10)
TAIL = 99


@dataclass(frozen=True)
class Walk:
    steps: tuple[Step, ...]
    seconds: float
    is_whole: bool
    wrong_steps: int

    @property
    def is_explained(self) -> bool:
        return self.is_whole and all(step.technique != SEARCH.id for step in self.steps)

    @property
    def is_small(self) -> bool:
        return self.is_explained and all(size_of(step) <= LARGEST_SMALL_PROOF for step in self.steps)


def size_of(step: Step) -> int:
    return step.proof.size if step.proof else 1


def walk(case: Case, solution: Board, time_limit: float) -> Walk:
    result, seconds = common.timed(explain, case.puzzle, time_limit=time_limit)
    board = case.puzzle.start_board()
    wrong = 0
    for step in result.steps:
        wrong += any(
            board.marks[slot] != UNDECIDED or solution.marks[slot] != mark for slot, mark in step.move
        )
        board = board.after(step.move)
    return Walk(result.steps, seconds, board == solution, wrong)


def hint_seconds(case: Case, steps: tuple[Step, ...], time_limit: float) -> list[float]:
    """Hints at the start, half way, and just before the walkthrough's hardest step."""
    hardest = max(range(len(steps)), key=lambda at: (steps[at].tier, size_of(steps[at])), default=0)
    moves = [
        [mark for step in steps[:count] for mark in step.move] for count in (0, len(steps) // 2, hardest)
    ]
    boards = [case.puzzle.start_board().after(move) for move in moves]
    return [common.timed(hint, case.puzzle, board, time_limit=time_limit)[1] for board in boards]


def print_coverage(cases: list[Case], walks: dict[str, Walk]) -> None:
    rows = []
    for kind, size_class, group in common.by_size_class(cases):
        ours = [walks[case.id] for case in group]
        counts = sum(found.is_small for found in ours), sum(found.is_explained for found in ours)
        shares = [f"{count} ({count / len(ours):.1%})" for count in counts]
        faults = sum(not found.is_whole for found in ours), sum(found.wrong_steps for found in ours)
        slowest = f"{max(found.seconds for found in ours):.1f}"
        rows.append([kind, size_class, len(ours), *shares, slowest, *faults])
    headings = ["Unique boards", "Only small steps", "No search", "Slowest s", "Time-outs", "Wrong steps"]
    common.print_table(["Kind", "Size", *headings], rows)


def print_times(cases: list[Case], walks: dict[str, Walk], time_limit: float) -> None:
    rows = []
    for kind in dict.fromkeys(case.puzzle.kind for case in cases):
        for size in TIMED_SIZES:
            group = [c for c in cases if (c.puzzle.kind, c.puzzle.width, c.puzzle.height) == (kind, *size)]
            if not group:
                continue
            name = "{}x{}".format(*size)
            lengths = [len(walks[case.id].steps) for case in group]
            length = f"{statistics.median(lengths):.0f} ({min(lengths)} to {max(lengths)})"
            seconds = [walks[case.id].seconds for case in group]
            rows.append([kind, f"walkthrough, {name}", len(group), *common.spread(seconds, TAIL), length])
            if size == HINT_SIZE:
                seconds = [s for case in group for s in hint_seconds(case, walks[case.id].steps, time_limit)]
                rows.append([kind, f"hint, {name}", len(seconds), *common.spread(seconds, TAIL), ""])
    common.print_table(["Kind", "Job", "Runs", "Median ms", f"{TAIL}th ms", "Worst ms", "Steps"], rows)


@click.command(help=__doc__)
@common.corpus_options
@click.option("--time-limit", default=10.0, show_default=True)
def main(corpus: Path | None, kind: str | None, sample: int | None, time_limit: float) -> None:
    cases, walks = [], {}
    for case in common.load_cases(corpus, kind, sample):
        solved = solve(case.puzzle, time_limit=time_limit)
        if solved.status == "unique" and solved.solution:
            cases.append(case)
            walks[case.id] = walk(case, solved.solution, time_limit)
    print_coverage(cases, walks)
    print_times(cases, walks, time_limit)
    tiers = Counter(max((step.tier for step in found.steps), default=1) for found in walks.values())
    print("Boards by highest tier:", dict(sorted(tiers.items())))
    print(
        "With no small path:", " ".join(name for name, found in walks.items() if not found.is_small) or "none"
    )
    sys.exit(1 if any(found.wrong_steps for found in walks.values()) else 0)


if __name__ == "__main__":
    main()
