"""Keeping the days on which the daily puzzle was solved, and showing the streak on its button."""

from __future__ import annotations

from browser import window

from kabe_web.features.daily import streaks as days
from kabe_web.platform import dom, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


def solved_days(kind: str) -> list[int]:
    record = storage.load(f"streak:{kind}")
    return [day for day in record if isinstance(day, int)] if isinstance(record, list) else []


def present_streak(kind: str) -> int:
    return days.streak(solved_days(kind), int(_now() // days.DAY_SECONDS))


def note_solve(app: App, _: str) -> None:
    kind, code = app.player.session.puzzle.kind, app.player.session.code or ""
    if days.is_date(code) and days.is_in_time(code, _now()):
        storage.save(f"streak:{kind}", sorted({*solved_days(kind), days.day_of(code)}))
        show(app, "")


def show(app: App, _: str) -> None:
    kind = app.player.session.puzzle.kind
    length = present_streak(kind)
    dom.element("daily").href = f"#/{kind}/daily"
    dom.element("streak").hidden = not length
    dom.set_text("streak-length", str(length))
    if app.tab == "puzzles":
        app.call("features.daily.archive:show")


def _now() -> float:
    return float(window.Date.now() / 1000)
