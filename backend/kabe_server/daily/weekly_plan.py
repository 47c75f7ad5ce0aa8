"""The size and level of the daily puzzle on each day of the week."""

from datetime import UTC, date, datetime

from kabe_server.catalogue.plan import WEEK, Sort


def plan_for(day: date) -> Sort:
    return WEEK[day.weekday()]


def utc_today() -> date:
    return datetime.now(UTC).date()
