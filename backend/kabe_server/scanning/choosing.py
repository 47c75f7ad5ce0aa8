"""Choosing between close readings with the solver, since a misread puzzle seldom has one solution."""

from dataclasses import dataclass
from itertools import combinations

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.solver.solve import Verdict, solve
from kabe_rules import NO_CLUE
from kabe_server.scanning.readings import CLUES, Alternative, Reading

CLOSE = 5.0
"""A cell is a doubt, and the solver may change it, if another reading costs at most this much more."""
CONFIRMED_CLOSE = 1.5
"""The same, once the solver has shown that the best reading has one solution."""
MOST_CHANGES, MOST_UNSURE, MOST_TRIALS = 3, 10, 24
SECONDS, SECONDS_EACH = 0.5, 0.25
SUSPECTS = 3


@dataclass(frozen=True)
class Choice:
    reading: Reading
    doubts: list[int]
    verdict: Verdict


def unchecked(readings: list[Reading]) -> Choice:
    """Take the likeliest reading as it is."""
    best = min(readings, key=lambda reading: reading.cost)
    return Choice(best, _unsure(best, CLOSE), "timeout")


def checked(readings: list[Reading]) -> Choice:
    """Take the likeliest of the close readings that has one solution. A clear cell is never changed."""
    best = min(readings, key=lambda reading: reading.cost)
    for reading in readings:
        engine_of(reading.puzzle.kind).search  # noqa: B018 - importing the solver is not part of its time
    deadline = Deadline(SECONDS)
    verdict = solve(best.puzzle, time_limit=SECONDS_EACH).status
    if verdict == "unique":
        return Choice(best, _unsure(best, CONFIRMED_CLOSE), verdict)
    for reading, changes in _trials(readings, best):
        if verdict == "timeout" and reading is best:  # it may well be right, but another kind gets its turn
            continue
        if deadline.remaining <= 0:
            break
        changed = reading.with_changes(changes)
        if solve(changed.puzzle, time_limit=min(SECONDS_EACH, deadline.remaining)).status == "unique":
            doubts = {*_unsure(reading, CONFIRMED_CLOSE), *[change.cell for change in changes]}
            return Choice(changed, sorted(doubts), "unique")
    if verdict == "timeout":
        return unchecked(readings)
    # Either the puzzle is flawed or it is misread, so point at the cells that are likeliest to be.
    suspects = [alternative.cell for alternative in sorted(best.alternatives)[:SUSPECTS]]
    return Choice(best, sorted({*_unsure(best, CLOSE), *suspects}), verdict)


def _unsure(reading: Reading, limit: float) -> list[int]:
    return sorted({alternative.cell for alternative in reading.alternatives if alternative.cost < limit})


def _is_close_removal(change: Alternative) -> bool:
    return (change.layer, change.value) == (CLUES, NO_CLUE) and change.cost < CLOSE


def _trials(readings: list[Reading], best: Reading) -> list[tuple[Reading, tuple[Alternative, ...]]]:
    """List the close readings, each with the changes to it: the other kinds, and then the likeliest."""
    trials = []
    for reading in readings:
        unsure = [change for change in sorted(reading.alternatives)[:MOST_UNSURE] if change.cost < CLOSE]
        for count in range(1 if reading is best else 0, MOST_CHANGES + 1):
            for changes in combinations(unsure, count):
                cost = reading.cost + sum(change.cost for change in changes)
                is_distinct = len({(change.cell, change.layer) for change in changes}) == count
                if is_distinct and cost < best.cost + 2 * CLOSE:
                    trials.append((cost, reading, changes))
        # Pencilled numbers come many at a time, so also try leaving out the faintest few.
        removals = [change for change in sorted(reading.alternatives) if _is_close_removal(change)]
        for count in range(2, len(removals) + 1):
            trials.append((reading.cost + removals[count - 1].cost, reading, tuple(removals[:count])))
    trials.sort(key=lambda trial: (bool(trial[2]), trial[0]))
    return [(reading, changes) for _, reading, changes in trials[:MOST_TRIALS]]
