"""Reading what players made of a puzzle, in a time that does not depend on how many they were."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from sqlalchemy import select

from kabe_rules import LEVELS
from kabe_server.store.database import Database
from kabe_server.store.models import Tally

SOLVES, HINTED, SECONDS = "solves", "hinted", "seconds"


class TallyStore:
    """Reads the totals that the database keeps of all counted solves and ratings."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def summary(self, kind: str, code: str) -> dict[str, Any]:
        """Give the reply of `/ratings`. It never holds a comment, as those are for the owner alone."""
        query = select(Tally.measure, Tally.number, Tally.seconds).filter_by(kind=kind, code=code)
        query = query.where(Tally.measure.in_((*LEVELS, SOLVES, HINTED, SECONDS)))
        with self._database.transaction() as connection:
            rows = connection.execute(query.order_by(Tally.measure, Tally.step)).all()
        numbers = {measure: number for measure, number, _ in rows}
        times = [(number, seconds) for measure, number, seconds in rows if measure == SECONDS]
        return {
            "counts": {level: numbers.get(level, 0) for level in LEVELS},
            "solves": numbers.get(SOLVES, 0),
            "hinted_solves": numbers.get(HINTED, 0),
            "median_seconds": _median(times) if times else None,
        }

    def counts_by_puzzle(self, kind: str) -> dict[str, dict[str, int]]:
        """Give the `counts` of each of a kind's puzzles that has a rating, by its code."""
        votes = select(Tally.code, Tally.measure, Tally.number).filter_by(kind=kind)
        counts: dict[str, dict[str, int]] = {}
        with self._database.transaction() as connection:
            for code, level, number in connection.execute(votes.where(Tally.measure.in_(LEVELS))):
                counts.setdefault(code, dict.fromkeys(LEVELS, 0))[level] = number
        return counts


def _median(steps: Sequence[tuple[int, float]]) -> float:
    """Take the number and the sum of the times in each step. Each time counts as the mean of its step."""
    ends = list(accumulate(number for number, _ in steps))
    middle = [steps[bisect_right(ends, place)] for place in ((ends[-1] - 1) // 2, ends[-1] // 2)]
    return round(sum(seconds / number for number, seconds in middle) / 2, 6)
