"""One kind's daily puzzles, from the site's first day on."""

import contextlib
import re
import threading
from collections.abc import Callable
from datetime import date, timedelta

from kabe_rules import read
from kabe_server.catalogue import Entry
from kabe_server.daily.fallback_puzzles import fingerprint, stand_ins
from kabe_server.daily.weekly_plan import plan_for, utc_today
from kabe_server.errors import Unavailable
from kabe_server.store.dailies import Dailies, Fixture
from kabe_server.workers.generation import Maker

DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
FIRST_DAY_WITHOUT_STORAGE = date(2026, 12, 21)
"""A site that cannot even create its database has no memory of its first day, and counts from this one."""


class Calendar:
    """Days never change, so memory holds them all, and outlasts a database that is down."""

    def __init__(self, store: Dailies, today: Callable[[], date] = utc_today) -> None:
        self._store = store
        self._today = today
        self._lock = threading.Lock()
        self._known: dict[date, Fixture] = {}
        self._settled_until = date.min

    def days(self) -> list[date]:
        """From the first to today. Raises Unavailable if a stored puzzle may exist and cannot be read."""
        today = self._today()
        if today > self._settled_until or today not in self._known:
            self._settle(today)
        return _span(min(self._known), today)

    def entry(self, day: date) -> Entry:
        """The puzzle of one of `days()`."""
        fixture = self._known[day]
        puzzle = read(fixture.puzzle)
        return Entry(self._store.kind, day.isoformat(), fixture.level, puzzle, score=fixture.score)

    def find(self, code: str) -> Entry | None:
        day = _day_of(code)
        if day is None or day > self._today():
            return None
        return self.entry(day) if day in self._known or day in self.days() else None

    def why_missing(self, code: str) -> str | None:
        """For a code that `find` does not know: the reason, if it is a date."""
        day = _day_of(code)
        if day is None:
            return None
        if day > self._today():
            return f"the daily puzzle of {day} is not out yet; today is {self._today()}, by UTC"
        return f"there is no daily puzzle for {day}; the archive begins on {self.days()[0]}"

    def refresh(self) -> None:
        """Learn of the days that others have stored, and store those that we could not."""
        self._settle(self._today())

    def stock(self, days_ahead: int, make: Maker, go_on: Callable[[], bool]) -> None:
        """Generate the puzzle of a coming day, unless it has one. Raises Unavailable."""
        day = self._today() + timedelta(days_ahead)
        if day not in self._known:
            self.refresh()
        if day in self._known or not go_on():
            return
        self._store.add([self._known[min(self._known)]])  # changes nothing, but fails on a read-only disk
        made = make({"kind": self._store.kind, **plan_for(day)._asdict()}, lambda _: go_on())
        if made is None or day <= self._today():  # too late: a stand-in may have been served
            return
        mark = fingerprint(read(made["puzzle"]))
        if all(fixture.fingerprint != mark for fixture in self._known.values()):
            self._store.add([Fixture(day, made["level"], made["score"], made["puzzle"], mark)])
            self.refresh()

    def _settle(self, today: date) -> None:
        """Give every day up to today its puzzle."""
        with self._lock:
            first = today
            try:
                stored = self._store.load()
            except Unavailable:
                if self._store.is_blank:
                    stored, first = {}, FIRST_DAY_WITHOUT_STORAGE
                elif all(day in self._known for day in _span(min([today, *self._known]), today)):
                    self._settled_until = today
                    return
                else:
                    raise
            known = self._known | stored
            gaps = [day for day in _span(min([first, today, *known]), today) if day not in known]
            known |= {fixture.day: fixture for fixture in stand_ins(self._store.kind, gaps, known)}
            if unsaved := known.keys() - stored.keys():
                with contextlib.suppress(Unavailable):
                    self._store.add(known[day] for day in unsaved)
                    known |= self._store.load()
            self._known, self._settled_until = known, today


def _day_of(code: str) -> date | None:
    try:
        return date.fromisoformat(code) if DATE.fullmatch(code) else None
    except ValueError:
        return None


def _span(first: date, last: date) -> list[date]:
    return [first + timedelta(offset) for offset in range((last - first).days + 1)]
