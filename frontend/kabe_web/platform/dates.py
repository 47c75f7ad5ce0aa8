"""Calendar arithmetic by the browser's Date, and the words for dates by its Intl.

A date is text such as "2027-01-04". A day is a count from 1 January 1970, and a month is a count from
January of the year 0. All are in UTC, as the daily puzzle is.
"""

from __future__ import annotations

from browser import window

from kabe_rules.text.message import Message
from kabe_web.platform import dom

DAY_MS = 86_400_000
A_MONDAY = 4
"""The day of 5 January 1970."""


def now() -> int:
    """Return the milliseconds since 1970."""
    return int(window.Date.now())


def days_now() -> float:
    """Return the present time as a day with its fraction."""
    return float(window.Date.now() / DAY_MS)


def day_of(date: str) -> int:
    return int(window.Date.parse(date) / DAY_MS)


def month_of(date: str) -> int:
    return int(date[:4]) * 12 + int(date[5:7]) - 1


def dates_in(month: int) -> list[str]:
    first, after_last = [int(window.Date.UTC(each // 12, each % 12) / DAY_MS) for each in (month, month + 1)]
    return [date_of(day) for day in range(first, after_last)]


def weekday(date: str) -> int:
    """Return 0 for a Monday, and so on to 6 for a Sunday."""
    return int(window.Date.new(date).getUTCDay() + 6) % 7


def weekday_initials() -> list[str]:
    """Return the shortest names of the days of the week, from Monday."""
    return [in_words(date_of(A_MONDAY + offset), weekday="narrow") for offset in range(7)]


def in_words(date: str, **options: str) -> str:
    """Write a date in the page's language. The options are those of `Intl.DateTimeFormat`."""
    locale = dom.text(Message("page.platform.date-locale"))
    return str(window.Date.new(date).toLocaleDateString(locale, {**options, "timeZone": "UTC"}))


def time_of_new_day() -> str:
    """Write the time by the player's own clock at which the next day begins in UTC."""
    midnight = window.Date.new((int(days_now()) + 1) * DAY_MS)
    locale = dom.text(Message("page.platform.date-locale"))
    return str(midnight.toLocaleTimeString(locale, {"hour": "2-digit", "minute": "2-digit"}))


def date_of(day: int) -> str:
    return str(window.Date.new(day * DAY_MS).toISOString())[:10]
