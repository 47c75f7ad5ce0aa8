import pytest

from kabe_web.features.daily import streaks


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
    assert (streaks.present_streak(solved, 100), streaks.longest_streak(solved)) == (present, longest)


def test_a_solve_counts_on_its_day_and_just_past_midnight():
    minutes = [12 * 60, 24 * 60 + 59, 25 * 60, 5 * 24 * 60]
    found = [streaks.is_in_time(20_822, 20_822 + minute / (24 * 60)) for minute in minutes]
    assert found == [True, True, False, False]
