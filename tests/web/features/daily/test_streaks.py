import calendar
from datetime import UTC, date, datetime

import pytest

from kabe_web.features.daily import streaks as days


@pytest.mark.parametrize("year", [1970, 2000, 2026, 2028, 2100])
def test_the_calendar_agrees_with_the_standard_library(year):
    for month in range(1, 13):
        dates = [date(year, month, day + 1) for day in range(calendar.monthrange(year, month)[1])]
        codes = days.dates_in(days.month_of(dates[5].isoformat()))
        assert codes == [day.isoformat() for day in dates]
        assert [days.day_of(code) for code in codes] == [(day - date(1970, 1, 1)).days for day in dates]
        assert [days.weekday(code) for code in codes] == [day.weekday() for day in dates]


@pytest.mark.parametrize(
    ("solved", "present", "longest"),
    [
        ([], 0, 0),
        ([98, 99, 100], 3, 3),
        ([98, 99], 2, 2),
        ([97, 98], 0, 2),
        ([90, 91, 92, 98, 100], 1, 3),
        ([100, 101], 2, 2),
    ],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(solved, present, longest):
    assert (days.streak(solved, 100), days.longest_streak(solved)) == (present, longest)


def test_a_solve_counts_on_its_day_and_just_past_midnight():
    moments = [(4, 12, 0), (5, 0, 59), (5, 1, 0), (9, 0, 0)]
    times = [datetime(2027, 1, *moment, tzinfo=UTC).timestamp() for moment in moments]
    assert [days.is_in_time("2027-01-04", now) for now in times] == [True, True, False, False]
