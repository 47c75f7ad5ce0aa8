"""Counting streaks. A day is a number, counted from 1 January 1970 in UTC."""

from __future__ import annotations

GRACE_DAYS = 1 / 24
"""A solve that runs up to an hour past midnight still counts for its day."""


def is_in_time(day: int, now: float) -> bool:
    """Whether a solve of that day's puzzle counts towards a streak. `now` is a day with its fraction."""
    return now < day + 1 + GRACE_DAYS


def present_streak(days: list[int], today: int) -> int:
    """Count the run of solved days that ends today, or yesterday while today's puzzle is still unsolved."""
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
