"""Today's puzzle on the Puzzles tab, with a calendar of the earlier ones."""

from __future__ import annotations

from browser import window

from kabe_rules.text.words import counted
from kabe_web import catalogue
from kabe_web.features.browse.catalogue_list import card
from kabe_web.features.daily import streak_record as streaks
from kabe_web.features.daily import streaks as days
from kabe_web.model.addresses import code_address
from kabe_web.model.codes import DAILY
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App

_today: dict[str, Any] = {}
"""The reply of `/daily`."""
_month = 0


async def show(app: App, _: str) -> None:
    global _today, _month
    kind = app.player.session.puzzle.kind
    dom.set_text("streak-words", _streak_words(kind))
    try:
        today = await catalogue.find(kind, DAILY)
    except api.ApiError as error:
        dom.element("today").innerHTML = f'<li class="note">Not at hand: {dom.escape(error)}.</li>'
        dom.element("calendar").hidden = True
        return
    if kind == app.player.session.puzzle.kind:
        if today != _today:
            _today, _month = today, days.month_of(today["code"])
        # Offline, the last daily that this browser saw stands in for today's.
        is_fresh = today["code"] >= window.Date.new().toISOString()[:10]
        title = "Today" if is_fresh else _spelled(today["code"], day="numeric", month="short")
        dom.element("today").innerHTML = card(today, title)
        _show_month()


def turn_month(_app: App, step: str) -> None:
    global _month
    _month += int(step)
    _show_month()


def _show_month() -> None:
    dates = days.dates_in(_month)
    dom.element("calendar").hidden = False
    dom.set_text("month", _spelled(dates[0], month="long", year="numeric"))
    dom.enable("earlier-month", _month > days.month_of(_today["first"]))
    dom.enable("later-month", _month < days.month_of(_today["code"]))
    first = _spelled(_today["first"], day="numeric", month="long")
    is_first_month = _month == days.month_of(_today["first"])
    dom.set_text("archive-start", f"The archive starts on {first}." if is_first_month else "")
    dom.element("days").innerHTML = "".join([_day(code) for code in dates])
    dom.element("days").style.setProperty("--first", str(days.weekday(dates[0]) + 1))


def _day(code: str) -> str:
    number = int(code[-2:])
    if not _today["first"] <= code <= _today["code"]:
        return f'<li aria-hidden="true">{number}</li>'
    kind = _today["kind"]
    progress = catalogue.progress_of(kind, code)
    label = _spelled(code, weekday="long", day="numeric", month="long") + (
        f", {progress}" if progress else ""
    )
    current = "date" if code == _today["code"] else "false"
    return (
        f'<li><a class="{progress}" href="{dom.escape(code_address(kind, code))}" aria-current="{current}" '
        f'aria-label="{label}" title="{label}">{number}</a></li>'
    )


def _streak_words(kind: str) -> str:
    longest = days.longest_streak(streaks.solved_days(kind))
    if not longest:
        return "Easy on Monday, hardest at the weekend. Solve it on its day to start a streak."
    present = counted(streaks.present_streak(kind), "day")
    return f"Your streak is {present}, and your longest {counted(longest, 'day')}."


def _spelled(code: str, **fields: str) -> str:
    return str(window.Date.new(code).toLocaleDateString("en-GB", {**fields, "timeZone": "UTC"}))
