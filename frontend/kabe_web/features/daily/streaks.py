"""Dates and streaks. A day is a count from 1 January 1970, a month one from the year 0. No DOM here."""

from __future__ import annotations

DAY_SECONDS = 86_400
GRACE_SECONDS = 3600
"""A solve that runs a little past midnight still counts for its day."""
DAYS_BEFORE_MONTH = (0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334)
DAYS_BEFORE_1970 = 719_528


def is_date(code: str) -> bool:
    return "-" in code


def day_of(code: str) -> int:
    year, month, day = [int(part) for part in code.split("-")]
    last_february = year if month > 2 else year - 1
    leap_days = last_february // 4 - last_february // 100 + last_february // 400
    return year * 365 + leap_days + DAYS_BEFORE_MONTH[month - 1] + day - DAYS_BEFORE_1970


def month_of(code: str) -> int:
    return int(code[:4]) * 12 + int(code[5:7]) - 1


def dates_in(month: int) -> list[str]:
    length = day_of(_date(month + 1, 1)) - day_of(_date(month, 1))
    return [_date(month, day) for day in range(1, length + 1)]


def weekday(code: str) -> int:
    """Monday is 0."""
    return (day_of(code) + 3) % 7


def is_in_time(code: str, now: float) -> bool:
    """Whether a solve of that day's puzzle counts towards a streak. `now` is in seconds since 1970."""
    return now < (day_of(code) + 1) * DAY_SECONDS + GRACE_SECONDS


def streak(days: list[int], today: int) -> int:
    """The run of days that ends today, or yesterday while today's puzzle is still to be solved."""
    solved = set(days)
    end = max([day for day in days if day >= today - 1], default=today)
    length = 0
    while end - length in solved:
        length += 1
    return length


def longest_streak(days: list[int]) -> int:
    runs: dict[int, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    return max(runs.values(), default=0)


def _date(month: int, day: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}-{day:02}"
