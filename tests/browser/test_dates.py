"""The calendar arithmetic, which is the browser's and so cannot be tested without one."""

import calendar
from datetime import date

import pytest
from playwright.sync_api import expect

DATES = "__import__('kabe_web.platform.dates', {}, {}, ['day_of'])"
YEAR = """(lambda dates: [
    [[code, dates.day_of(code), dates.weekday(code)] for code in dates.dates_in(dates.month_of(middle))]
    for middle in {middles}
])({dates})"""


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/Los_Angeles"])
def test_the_calendar_agrees_with_the_standard_library_in_any_time_zone(visit, zone):
    tab = visit("#/record/nurikabe", timezone_id=zone)
    for year in (1970, 2000, 2026, 2028, 2100):
        months = [
            [date(year, month, day + 1) for day in range(calendar.monthrange(year, month)[1])]
            for month in range(1, 13)
        ]
        found = tab.python(YEAR.format(middles=[days[5].isoformat() for days in months], dates=DATES))
        assert found == [
            [[day.isoformat(), (day - date(1970, 1, 1)).days, day.weekday()] for day in days]
            for days in months
        ]
    expect(tab("#weekdays span")).to_have_text(list("MTWTFSS"))
    assert tab.python(f"{DATES}.in_words('2027-01-01', day='numeric', month='long')") == "1 January"
