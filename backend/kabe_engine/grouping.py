"""Gathering single steps into a walkthrough of readable length."""

from collections.abc import Sequence
from itertools import groupby

from kabe_engine.path import LISTING_TIER
from kabe_engine.reasoning import Method
from kabe_engine.steps import Step, step_of
from kabe_rules.words import counted

FEWEST_STEPS = 15
CELLS_PER_STEP = 3
"""A walkthrough aims at no more than a step for this many cells."""
ROUTINE_TIER = 2


def grouped(steps: Sequence[Step], cell_count: int) -> list[Step]:
    """One step for each run of a technique. If that is still too many, routine runs are joined too."""
    runs: list[list[Step]] = []
    for _, like_steps in groupby(steps, key=lambda step: step.technique):
        run = list(like_steps)
        runs.extend([[step] for step in run] if run[0].tier >= LISTING_TIER else [run])
    most = max(FEWEST_STEPS, cell_count // CELLS_PER_STEP)
    for tier in range(1, ROUTINE_TIER + 1):
        runs = _joined(runs, most, tier)
    return [_as_one(run) for run in runs]


def _joined(runs: list[list[Step]], most: int, tier: int) -> list[list[Step]]:
    """Join neighbouring runs of up to this tier, the shortest first, until there are few enough."""
    longest = 2
    total = sum(map(len, runs))
    while len(runs) > most and longest <= 2 * total:
        excess = len(runs) - most
        joined = [runs[0]]
        for run in runs[1:]:
            last = joined[-1]
            if excess and len(last) + len(run) <= longest and all(step.tier <= tier for step in last + run):
                joined[-1] = last + run
                excess -= 1
            else:
                joined.append(run)
        runs = joined
        longest += 1 + longest // 4
    return runs


def _as_one(run: list[Step]) -> Step:
    first = run[0]
    if len(run) == 1:
        return first
    if all(step.technique == first.technique for step in run):
        method = Method(first.technique, first.tier, first.name, "")
        text = f"{first.text} The same idea works in {counted(len(run) - 1, 'more place')}."
    else:
        method = Method("follow-up", max(step.tier for step in run), "Routine moves", "")
        text = (
            f"{first.text} Then come {len(run) - 1} more routine moves."
            if len(run) > 2
            else f"{first.text} {run[1].text}"
        )
    because = [cell for step in run for cell in step.because]
    return step_of(method, text, because, [mark for step in run for mark in step.move], parts=run)
