"""One kind's daily puzzles, from the site's first day on."""

import contextlib
import re
import threading
from collections.abc import Callable
from datetime import date, timedelta

from kabe_rules import read
from kabe_rules.text.message import Message
from kabe_server.catalogue import Entry
from kabe_server.catalogue.fingerprint import fingerprint
from kabe_server.daily.fallback_puzzles import fallback_puzzles
from kabe_server.daily.weekly_plan import plan_for, utc_today
from kabe_server.errors import Unavailable
from kabe_server.store.dailies import DailyStore, StoredDaily
from kabe_server.workers.generation import GenerateFunction

DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
FIRST_DAY_WITHOUT_STORAGE = date(2026, 12, 21)
"""A site that cannot even create its database has no memory of its first day, and counts from this one."""


class Calendar:
    """Gives each day its puzzle.

    A puzzle never changes once its day has come, so all are kept in memory, and can be served while the
    database is down.
    """

    def __init__(self, store: DailyStore, today: Callable[[], date] = utc_today) -> None:
        self._store = store
        self._today = today
        self._lock = threading.Lock()
        self._known: dict[date, StoredDaily] = {}
        self._filled_until = date.min

    def days(self) -> list[date]:
        """List the days from the first to today.

        Raises Unavailable if a day may have a stored puzzle that cannot be read, since a guess could differ
        from it.
        """
        today = self._today()
        if today > self._filled_until or today not in self._known:
            self._fill_days(today)
        return _span(min(self._known), today)

    def entry(self, day: date) -> Entry:
        """Give the puzzle of one of `days()`."""
        daily = self._known[day]
        puzzle = read(daily.puzzle)
        code, credit = day.isoformat(), daily.credit or {}
        return Entry(self._store.kind, code, daily.level, puzzle, score=daily.score, credit=credit)

    def find(self, code: str) -> Entry | None:
        """Give the puzzle whose code is this date, or None if there is none or it is not out yet."""
        day = _day_of(code)
        if day is None or day > self._today():
            return None
        # The owner may have replaced a day's puzzle since it was loaded as a coming one.
        is_settled = day in self._known and day <= self._filled_until
        return self.entry(day) if is_settled or day in self.days() else None

    def why_missing(self, code: str) -> Message | None:
        """Explain why `find` gave nothing for a date. Give None for a code that is no date."""
        day = _day_of(code)
        if day is None:
            return None
        if day > self._today():
            return Message("calendar.too-early", day=code, today=self._today().isoformat())
        return Message("calendar.before-first", day=code, first=self.days()[0].isoformat())

    def refresh(self) -> None:
        """Load the days that other replicas have stored, and store those that we could not before."""
        self._fill_days(self._today())

    def generate_ahead(
        self, days_ahead: int, generate: GenerateFunction, keep_going: Callable[[], bool]
    ) -> None:
        """Generate the puzzle of a coming day, unless it has one. Raises Unavailable."""
        day = self._today() + timedelta(days_ahead)
        if day not in self._known:
            self.refresh()
        if day in self._known or not keep_going():
            return
        self._store.add([self._known[min(self._known)]])  # changes nothing, but fails on a read-only disk
        made = generate({"kind": self._store.kind, **plan_for(day)._asdict()}, lambda _: keep_going())
        if made is None or day <= self._today():  # too late: a fallback puzzle may have been served
            return
        digest = fingerprint(read(made["puzzle"]))
        if all(daily.fingerprint != digest for daily in self._known.values()):
            self._store.add([StoredDaily(day, made["level"], made["score"], made["puzzle"], digest)])
            self.refresh()

    def _fill_days(self, today: date) -> None:
        """Give every day up to today its puzzle: the stored one, or else a fallback puzzle."""
        with self._lock:
            first = today
            try:
                stored = self._store.load()
            except Unavailable:
                if self._store.is_blank:
                    stored, first = {}, FIRST_DAY_WITHOUT_STORAGE
                elif all(day in self._known for day in _span(min([today, *self._known]), today)):
                    self._filled_until = today
                    return
                else:
                    raise
            known = self._known | stored
            gaps = [day for day in _span(min([first, today, *known]), today) if day not in known]
            known |= {daily.day: daily for daily in fallback_puzzles(self._store.kind, gaps, known)}
            if unsaved := known.keys() - stored.keys():
                with contextlib.suppress(Unavailable):
                    self._store.add(known[day] for day in unsaved)
                    known |= self._store.load()
            self._known, self._filled_until = known, today


def _day_of(code: str) -> date | None:
    try:
        return date.fromisoformat(code) if DATE.fullmatch(code) else None
    except ValueError:
        return None


def _span(first: date, last: date) -> list[date]:
    """List the days from `first` to `last`, with both included."""
    return [first + timedelta(offset) for offset in range((last - first).days + 1)]
