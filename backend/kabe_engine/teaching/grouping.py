"""Gathering single steps into a walkthrough of readable length."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from kabe_engine.logic.phrases import followed_by
from kabe_engine.logic.technique import MEDIUM_TIER
from kabe_engine.teaching.step import Step
from kabe_rules.text.message import Message

Run = list[Step]

SHORT_WALKTHROUGH = 15
ROUTINE_TIER = 2
# Steps for every hundred cells:
FEWEST_STEPS = 15
USUAL_STEPS = 33
MOST_STEPS = 40
CELLS_OF_LONGEST_WALKTHROUGH = 2_500
"""A reply has a whole board for each step. So that it grows no further, larger boards get fewer steps."""


def grouped(steps: Sequence[Step], cell_count: int) -> list[Step]:
    """Make one step of each run of a technique, then join or split runs until the length is good.

    A step with a proof always stands alone, since it needs a person's whole attention.
    """
    runs: list[Run] = []
    for _, like_steps in groupby(steps, key=lambda step: step.technique):
        run = list(like_steps)
        runs.extend([[step] for step in run] if not _is_plain(run) else [run])
    cells = min(cell_count, CELLS_OF_LONGEST_WALKTHROUGH**2 // cell_count)
    usual, most = (max(SHORT_WALKTHROUGH, cells * count // 100) for count in (USUAL_STEPS, MOST_STEPS))
    runs = _joined(runs, usual, lambda first, second: _tier(first + second) == 1)
    runs = _joined(runs, usual, lambda first, second: _tier(first + second) <= ROUTINE_TIER)
    # As a last resort, a plain step takes in the easier ones that it opens up.
    runs = _joined(
        runs, most, lambda first, second: _is_plain(first + second) and _tier(second) <= first[0].tier
    )
    runs = _split(runs, min(SHORT_WALKTHROUGH, cell_count * FEWEST_STEPS // 100))
    return [_as_one(run) for run in runs]


def _tier(run: Run) -> int:
    return max(step.tier for step in run)


def _is_plain(run: Run) -> bool:
    return not any(step.proof or step.tier > MEDIUM_TIER for step in run)


def _joined(runs: list[Run], most: int, may_join: Callable[[Run, Run], bool]) -> list[Run]:
    """Join neighbouring runs, the shortest first, until there are few enough."""
    longest = 2
    total = sum(map(len, runs))
    while len(runs) > most and longest <= 2 * total:
        excess = len(runs) - most
        joined = [runs[0]]
        for run in runs[1:]:
            if excess and len(joined[-1]) + len(run) <= longest and may_join(joined[-1], run):
                joined[-1] = joined[-1] + run
                excess -= 1
            else:
                joined.append(run)
        runs = joined
        longest += 1 + longest // 4
    return runs


def _split(runs: list[Run], fewest: int) -> list[Run]:
    """Halve the longest runs until there are enough."""
    while 0 < len(runs) < fewest and len(longest := max(runs, key=len)) > 1:
        at, half = runs.index(longest), len(longest) // 2
        runs = [*runs[:at], longest[:half], longest[half:], *runs[at + 1 :]]
    return runs


def _as_one(run: Run) -> Step:
    """Make the step that stands for a run. It gives the first reason, and says how many more follow."""
    first, *rest = run
    if not rest:
        return first
    if all(step.technique == first.technique for step in rest):
        more = Message("step.more-places", more=len(rest))
    else:
        more = Message("step.more-moves", more=len(rest))
        if _tier(run) <= ROUTINE_TIER:
            first = replace(
                first, technique="follow-up", title=Message("step.name.follow-up"), tier=_tier(run)
            )
    return replace(
        first,
        message=followed_by(first.message, more),
        because=tuple(sorted({cell for step in run for cell in step.because})),
        move=tuple(sorted(mark for step in run for mark in step.move)),
        parts=tuple(run),
    )
