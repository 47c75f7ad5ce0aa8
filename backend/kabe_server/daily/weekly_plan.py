"""The size and level of the daily puzzle on each day of the week."""

from datetime import UTC, date, datetime
from typing import NamedTuple


class DayPlan(NamedTuple):
    """The size and level that one day's puzzle should have."""

    width: int
    height: int
    level: str


WEEK = (
    DayPlan(8, 8, "easy"),
    DayPlan(10, 10, "easy"),
    DayPlan(8, 8, "medium"),
    DayPlan(10, 10, "medium"),
    DayPlan(10, 10, "hard"),
    DayPlan(12, 12, "hard"),
    DayPlan(12, 12, "expert"),
)
"""The week starts on Monday. Every board has an even number of cells, which Double Choco needs."""


def plan_for(day: date) -> DayPlan:
    return WEEK[day.weekday()]


def utc_today() -> date:
    return datetime.now(UTC).date()
