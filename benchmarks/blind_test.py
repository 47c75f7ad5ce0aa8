"""See how well a classifier tells our 10x10 puzzles from the published ones in CORPUS, by looks alone.

It scores a random forest by cross-validation. A balanced accuracy of 0.5 is guessing.
"""

import random
import statistics
from pathlib import Path

import click
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

from benchmarks import common
from benchmarks.looks import looks
from kabe_engine import solve
from kabe_rules import KINDS, Puzzle
from kabe_server import catalogue

SIDE = 10
TREES = 100
FOLDS = 5
REPEATS = 3
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def measured(puzzles: list[Puzzle]) -> list[dict[str, float]]:
    results = [solve(puzzle, time_limit=2) for puzzle in puzzles if puzzle.width == puzzle.height == SIDE]
    return [
        looks(each.puzzle, each.solution) for each in results if each.status == "unique" and each.solution
    ]


def forest(seed: int) -> RandomForestClassifier:
    return RandomForestClassifier(TREES, min_samples_leaf=2, class_weight="balanced", random_state=seed)


def accuracy(published: list[dict[str, float]], ours: list[dict[str, float]]) -> list[float]:
    """Score equal numbers of each, drawn afresh each time, or the forest would favour the larger set."""
    count, scores = min(len(published), len(ours)), []
    for seed in range(REPEATS):
        sample = random.Random(seed).sample
        rows = [list(each.values()) for each in sample(published, count) + sample(ours, count)]
        folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
        labels = [0] * count + [1] * count
        scores.append(
            cross_val_score(forest(seed), rows, labels, cv=folds, scoring="balanced_accuracy").mean()
        )
    return scores


def telling_features(
    published: list[dict[str, float]], ours: list[dict[str, float]], count: int
) -> list[list[str]]:
    """List the features that the forest leans on most, with their mean and deviation in each set."""
    fitted = forest(0).fit(
        [list(each.values()) for each in published + ours], [0] * len(published) + [1] * len(ours)
    )
    ranked = sorted(zip(fitted.feature_importances_, ours[0], strict=True), reverse=True)[:count]

    def summary(values: list[float]) -> str:
        return f"{statistics.fmean(values):.2f} ± {statistics.pstdev(values):.2f}"

    return [
        [name, *(summary([each[name] for each in group]) for group in (published, ours))]
        for _, name in ranked
    ]


@click.command(help=__doc__)
@click.argument("corpus", type=FILE)
@click.option("--kind", type=click.Choice(KINDS), help="Only this kind.")
@click.option("--ours", type=FILE, help="Lines from `kabe generate`. By default, the featured catalogue.")
@click.option("--features", default=5, show_default=True, help="How many of the most telling to list.")
def main(corpus: Path, kind: str | None, ours: Path | None, features: int) -> None:
    for name in [kind] if kind else KINDS:
        published = measured([case.puzzle for case in common.load_cases(corpus, name, None)])
        featured = [entry.puzzle for entry in catalogue.entries(name) if entry.is_featured]
        made = measured([case.puzzle for case in common.load_cases(ours, name, None)] if ours else featured)
        scores = accuracy(published, made)
        spread = f"{min(scores):.2f} to {max(scores):.2f}"
        row = [name, len(published), len(made), f"{statistics.fmean(scores):.2f}", spread]
        common.print_table(["Kind", "Published", "Ours", "Balanced accuracy", "Of each repeat"], [row])
        common.print_table(["Feature", "Published", "Ours"], telling_features(published, made, features))


if __name__ == "__main__":
    main()
