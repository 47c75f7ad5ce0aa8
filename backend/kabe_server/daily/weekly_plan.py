"""What each day of the week asks for."""

from datetime import UTC, date, datetime
from typing import NamedTuple


class Plan(NamedTuple):
    width: int
    height: int
    level: str


WEEK = (
    Plan(8, 8, "easy"),
    Plan(10, 10, "easy"),
    Plan(8, 8, "medium"),
    Plan(10, 10, "medium"),
    Plan(10, 10, "hard"),
    Plan(12, 12, "hard"),
    Plan(12, 12, "expert"),
)
"""From Monday. Every area is even, so the one table suits every kind."""


def plan_for(day: date) -> Plan:
    return WEEK[day.weekday()]


def utc_today() -> date:
    return datetime.now(UTC).date()
