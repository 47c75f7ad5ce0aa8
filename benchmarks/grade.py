"""Compare the score with a corpus's own `level` labels, source by source, by Spearman's rank correlation.

The cross-validated figure leaves one puzzle out at a time, fits the formula's two weights on the rest,
and places that puzzle among the rest by the fitted score.
"""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import click

from benchmarks import common
from benchmarks.common import Case
from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.solve_path import Round
from kabe_engine.teaching.grade import graded_rounds, score_of

WEIGHTS = list(product((2, 3, 4, 5, 6), (0, 1, 2, 4)))


def ranks(values: Sequence[Any]) -> list[float]:
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def correlation(scores: Sequence[float], labels: Sequence[str | None]) -> float:
    if len(set(scores)) < 2 or len(set(labels)) < 2:
        return float("nan")
    return statistics.correlation(ranks(scores), ranks(labels))


def held_out_scores(paths: list[list[Round]], labels: list[str | None]) -> list[float]:
    tables = [[score_of(rounds, *weights) for rounds in paths] for weights in WEIGHTS]
    placed = []
    for at in range(len(paths)):
        rest = labels[:at] + labels[at + 1 :]
        fits = [correlation(scores[:at] + scores[at + 1 :], rest) for scores in tables]
        placed.append(ranks(tables[fits.index(max(fits))])[at])
    return placed


def figures(cases: list[Case], paths: list[list[Round]]) -> list[str]:
    labels = [case.label for case in cases]
    scores = [score_of(rounds) for rounds in paths]
    held_out = held_out_scores(paths, labels)
    tens = [at for at, case in enumerate(cases) if (case.puzzle.width, case.puzzle.height) == (10, 10)]
    values = [
        correlation(found, labels) for found in ([case.puzzle.grid.size for case in cases], scores, held_out)
    ]
    values += [
        correlation([found[at] for at in tens], [labels[at] for at in tens]) for found in (scores, held_out)
    ]
    return [f"{len(cases)} ({len(tens)})", *(f"{value:.2f}" for value in values)]


@click.command(help=__doc__)
@common.corpus_options
def main(corpus: Path | None, kind: str | None, sample: int | None) -> None:
    cases, paths = defaultdict(list), defaultdict(list)
    for case in common.load_cases(corpus, kind, sample):
        status, rounds = graded_rounds(Deadline(), case.puzzle) if case.label else ("", [])
        if status == "unique":
            cases[case.puzzle.kind, case.source].append(case)
            paths[case.puzzle.kind, case.source].append(rounds)
    if not cases:
        raise click.UsageError('give a corpus in which some puzzles have a "level"')
    headings = ["Boards (10x10)", "Size alone", "Score", "Cross-validated", "10x10", "10x10, cross-validated"]
    common.print_table(
        ["Kind", "Labels by", *headings], [[*key, *figures(cases[key], paths[key])] for key in cases]
    )


if __name__ == "__main__":
    main()
