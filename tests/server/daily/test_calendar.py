import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import pytest

from kabe_engine.generator.generate import checked_spec
from kabe_rules import KINDS, LEVELS, Nurikabe
from kabe_server import catalogue, services
from kabe_server.catalogue import Entry, PathFacts
from kabe_server.catalogue.plan import WEEK, Sort
from kabe_server.daily import fallback_puzzles
from kabe_server.daily.calendar import Calendar
from kabe_server.errors import Unavailable
from kabe_server.settings import Settings
from kabe_server.store.dailies import DailyStore
from kabe_server.store.database import Database
from tests.live_server import wait_for

MONDAY = date(2027, 1, 4)
SERIALS = itertools.count(1)


def new_puzzle(width, height):
    """Unlike any other, and unlike its own mirror images. Nothing here solves it."""
    return Nurikabe(width, height, [0, next(SERIALS)] + [0] * (width * height - 2))


def new_entry(plan, **options):
    return Entry("nurikabe", "", plan.level, new_puzzle(plan.width, plan.height), **options)


def make(order, keep_going):
    return {
        "puzzle": new_puzzle(order["width"], order["height"]).to_dict(),
        "level": order["level"],
        "score": 1,
    }


class Site:
    """A clock, a store that can be made to fail, and the puzzles that ship."""

    def __init__(self, database):
        self.database = database
        self.today = MONDAY
        self.can_read = self.can_write = True
        self.reserve = [new_entry(plan) for plan in WEEK]
        self.demo = new_entry(WEEK[0], demo=True)
        self.catalogue = [self.demo] + [new_entry(Sort(4, 4, level)) for level in LEVELS * 72]

    def start(self):
        site = self

        class Store(DailyStore):
            def load(self):
                return super().load() if site.can_read else site.fail()

            def add(self, dailies):
                return super().add(dailies) if site.can_write else site.fail()

        return Calendar(Store(self.database, "nurikabe"), lambda: self.today)

    def fail(self):
        raise Unavailable("down")

    def wait(self, days):
        self.today += timedelta(days)


@pytest.fixture
def site(database, monkeypatch):
    site = Site(database)
    monkeypatch.setattr(catalogue, "reserve", lambda kind: site.reserve)
    monkeypatch.setattr(catalogue, "entries", lambda kind: site.catalogue)
    fallback_puzzles._ranked.cache_clear()
    yield site
    fallback_puzzles._ranked.cache_clear()


def puzzles(calendar):
    return [calendar.entry(day).puzzle for day in calendar.days()]


@pytest.mark.parametrize("kind", KINDS)
def test_the_week_gets_harder_and_every_kind_can_follow_it(kind):
    tiers = [checked_spec(kind, *plan).tier for plan in WEEK]
    assert tiers == sorted(tiers)
    assert (WEEK[0].level, WEEK[-1]) == ("easy", (12, 12, "expert"))


def test_a_fresh_site_starts_today_and_takes_from_the_reserve_by_the_plan(site):
    calendar = site.start()
    assert calendar.days() == [MONDAY]
    site.wait(6)
    assert puzzles(calendar) == [entry.puzzle for entry in site.reserve]
    assert calendar.find("2027-01-05").code == "2027-01-05"
    assert [calendar.find(code) for code in ("2027-01-03", "2027-01-11", "20270105", "2027-W01-2")] == [
        None
    ] * 4


def test_a_long_outage_repeats_nothing_within_a_year_and_never_runs_out(site):
    site.start().refresh()
    site.wait(800)
    served = puzzles(site.start())
    forms = [puzzle.canonical() for puzzle in served]
    last_seen = {}
    for day, form in enumerate(forms):
        assert day - last_seen.get(form, -366) >= 366
        last_seen[form] = day
    assert len(set(served)) == 801
    assert site.demo.puzzle.canonical() not in last_seen


def test_a_puzzle_with_long_steps_is_never_a_fallback(site):
    small = new_entry(WEEK[-1], path=PathFacts(12, ()))
    site.reserve = [new_entry(WEEK[0], path=PathFacts(13, ()))]
    site.catalogue = [new_entry(WEEK[0], path=PathFacts(None, ())), small]
    assert puzzles(site.start()) == [small.puzzle]


def test_too_small_a_stock_comes_back_turned(site):
    site.catalogue = []
    calendar = site.start()
    calendar.refresh()
    site.wait(13)
    served = puzzles(calendar)
    assert len(set(served)) == 14
    assert [puzzle.canonical() for puzzle in served[7:]] == [puzzle.canonical() for puzzle in served[:7]]


def test_a_served_day_outlives_restarts_and_new_stock(site):
    served = puzzles(site.start())
    site.reserve = [new_entry(plan) for plan in WEEK]
    fallback_puzzles._ranked.cache_clear()
    assert puzzles(site.start()) == served


def test_generated_days_follow_the_plan_and_stay_secret_until_they_come(site):
    calendar = site.start()
    for days_ahead in range(1, 7):
        calendar.generate_ahead(days_ahead, make, lambda: True)
        calendar.generate_ahead(days_ahead, lambda *_: pytest.fail("made twice"), lambda: True)
    assert (calendar.days(), calendar.find("2027-01-05")) == ([MONDAY], None)
    site.wait(6)
    restarted = site.start()
    entries = [restarted.entry(day) for day in restarted.days()]
    assert tuple((entry.puzzle.width, entry.puzzle.height, entry.level) for entry in entries) == WEEK
    assert [entry.score for entry in entries] == [None] + [1] * 6


def test_a_puzzle_that_comes_late_or_is_a_repeat_is_dropped(site):
    def slowly(order, keep_going):
        site.wait(1)
        return make(order, keep_going)

    def again(order, keep_going):
        return {**make(order, keep_going), "puzzle": site.reserve[0].puzzle.transformed(1).to_dict()}

    calendar = site.start()
    calendar.generate_ahead(1, slowly, lambda: True)
    calendar.generate_ahead(1, again, lambda: True)
    site.wait(1)
    assert puzzles(calendar) == [entry.puzzle for entry in site.reserve[:3]]


def test_replicas_agree_when_they_race(site):
    replicas = [site.start() for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda calendar: calendar.generate_ahead(1, make, lambda: True), replicas))
        site.wait(30)
        first, *others = threads.map(puzzles, replicas)
    assert others == [first, first]


def test_days_served_from_a_read_only_disk_never_change(site):
    site.start().generate_ahead(1, make, lambda: True)
    site.can_write = False
    site.wait(3)
    early = puzzles(site.start())
    site.wait(20)
    later = puzzles(site.start())
    with pytest.raises(Unavailable):
        site.start().generate_ahead(1, lambda *_: pytest.fail("made for nothing"), lambda: True)
    site.can_write = True
    assert later[:4] == early
    assert puzzles(site.start()) == later
    assert len(set(later)) == 24


def test_while_the_database_is_down_known_days_are_served_and_others_are_not_guessed(site):
    calendar = site.start()
    calendar.generate_ahead(1, make, lambda: True)
    site.can_read = site.can_write = False
    site.wait(1)
    assert len(puzzles(calendar)) == 2
    site.wait(1)
    with pytest.raises(Unavailable):
        calendar.days()
    assert calendar.find(str(MONDAY)).code == str(MONDAY)


def test_a_site_that_can_store_nothing_still_agrees_with_itself(tmp_path):
    obstacle = tmp_path / "file"
    obstacle.touch()
    site = Site(Database(Settings(data_dir=obstacle / "data")))
    running = site.start()
    served = puzzles(running)
    site.wait(1)
    assert puzzles(site.start())[:-1] == served
    obstacle.unlink()
    running.refresh()
    assert puzzles(site.start())[:-1] == served
    site.database.close()


def test_a_site_generates_every_kinds_tomorrow_first(tmp_path, monkeypatch):
    orders = []

    def note(order, keep_going):
        orders.append(order["kind"])
        return make(order, keep_going)

    monkeypatch.setattr(services, "process_per_puzzle", lambda _: note)
    monkeypatch.setattr(services, "DAILY_ROUND_SECONDS", 0.01)
    monkeypatch.setattr(services, "Calendar", lambda store: Calendar(store, lambda: MONDAY))
    with closing(services.SharedServices(Settings(data_dir=tmp_path, daily_ahead=2))) as shared:
        shared.start_generating_dailies()
        wait_for(lambda: len(DailyStore(shared.database, KINDS[-1]).load()) == 3, "the stock")
    assert orders == [*KINDS, *KINDS]
