"""Shipped puzzles for the days that have no generated one.

The choice depends only on the days already settled, so replicas and restarts agree on it even when
they cannot store it.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache

from kabe_rules import LEVELS, Puzzle
from kabe_rules.model.symmetry import SYMMETRIES
from kabe_server import catalogue
from kabe_server.catalogue import Entry
from kabe_server.daily.weekly_plan import Plan, plan_for
from kabe_server.store.dailies import Fixture

YEAR_DAYS = 366


def fingerprint(puzzle: Puzzle) -> str:
    form = puzzle.canonical()
    return hashlib.sha256(json.dumps([form.width, form.layers()]).encode()).hexdigest()[:32]


_shipped_fingerprint = cache(fingerprint)


def stand_ins(kind: str, days: Iterable[date], settled: Mapping[date, Fixture]) -> Iterator[Fixture]:
    """A puzzle for each of `days`, which come in order."""
    last_used = {settled[day].fingerprint: day for day in sorted(settled)}
    uses = Counter(fixture.fingerprint for fixture in settled.values())
    for day in days:
        entry = _choose(kind, day, last_used)
        mark = _shipped_fingerprint(entry.puzzle)
        # A puzzle that comes back is at least turned or mirrored.
        puzzle = entry.puzzle.transformed(SYMMETRIES[uses[mark] % len(SYMMETRIES)])
        last_used[mark] = day
        uses[mark] += 1
        yield Fixture(day, entry.level, entry.score, puzzle.to_dict(), mark)


def _choose(kind: str, day: date, last_used: Mapping[str, date]) -> Entry:
    """The best fit that has rested for a year; failing that, the one that has rested longest."""

    def rest(entry: Entry) -> int:
        return (day - last_used.get(_shipped_fingerprint(entry.puzzle), date.min)).days

    ranked = _ranked(kind, plan_for(day))
    return next((entry for entry in ranked if rest(entry) >= YEAR_DAYS), None) or max(ranked, key=rest)


@cache
def _ranked(kind: str, plan: Plan) -> list[Entry]:
    def misfit(entry: Entry) -> tuple[int, int]:
        levels_off = abs(LEVELS.index(entry.level) - LEVELS.index(plan.level))
        return levels_off, abs(entry.puzzle.grid.size - plan.width * plan.height)

    unspoilt = [entry for entry in catalogue.entries(kind) if not entry.demo and not entry.board]
    return sorted([*catalogue.reserve(kind), *unspoilt], key=misfit)  # stable: the reserve wins ties
