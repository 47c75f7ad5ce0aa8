"""Shipped puzzles for the days that have no generated one.

The choice depends only on the days that already have a puzzle, so replicas and restarts agree on it even
when they cannot store it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache

from kabe_rules import LEVELS
from kabe_rules.model.symmetry import SYMMETRIES
from kabe_server import catalogue
from kabe_server.catalogue import Entry
from kabe_server.catalogue.fingerprint import fingerprint
from kabe_server.catalogue.plan import Sort
from kabe_server.daily.weekly_plan import plan_for
from kabe_server.store.dailies import StoredDaily

YEAR_DAYS = 366

_shipped_fingerprint = cache(fingerprint)


def fallback_puzzles(
    kind: str, days: Iterable[date], known: Mapping[date, StoredDaily]
) -> Iterator[StoredDaily]:
    """Choose a puzzle for each of `days`, which come in order, avoiding those of `known` days."""
    last_used = {known[day].fingerprint: day for day in sorted(known)}
    uses = Counter(daily.fingerprint for daily in known.values())
    for day in days:
        entry = _choose(kind, day, last_used)
        digest = _shipped_fingerprint(entry.puzzle)
        # A puzzle that comes back is at least turned or mirrored.
        puzzle = entry.puzzle.transformed(SYMMETRIES[uses[digest] % len(SYMMETRIES)])
        last_used[digest] = day
        uses[digest] += 1
        yield StoredDaily(day, entry.level, entry.score, puzzle.to_dict(), digest)


def _choose(kind: str, day: date, last_used: Mapping[str, date]) -> Entry:
    """Take the best fit that has not been used for a year, or else the one unused for longest."""

    def days_unused(entry: Entry) -> int:
        return (day - last_used.get(_shipped_fingerprint(entry.puzzle), date.min)).days

    ranked = _ranked(kind, plan_for(day))
    fresh = (entry for entry in ranked if days_unused(entry) >= YEAR_DAYS)
    return next(fresh, None) or max(ranked, key=days_unused)


@cache
def _ranked(kind: str, plan: Sort) -> list[Entry]:
    """Sort the puzzles that may be offered by their nearness to the plan's level, and then to its size.

    Of equal ones, featured puzzles come first.
    """

    def misfit(entry: Entry) -> tuple[int, int, bool]:
        levels_off = abs(LEVELS.index(entry.level) - LEVELS.index(plan.level))
        return levels_off, abs(entry.puzzle.grid.size - plan.width * plan.height), not entry.is_featured

    shipped = (*catalogue.reserve(kind), *catalogue.entries(kind))
    return sorted(
        (entry for entry in shipped if entry.is_suggested), key=misfit
    )  # stable: the reserve wins ties
