"""The calendar of daily puzzles, which shows those that the player has solved or started."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.model.addresses import code_address
from kabe_web.model.codes import DAILY
from kabe_web.model.phrases import sentences
from kabe_web.platform import api, dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


class DailyArchive:
    """The calendar shows one month at a time, from the site's first daily puzzle to today's."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._today: dict[str, Any] = {}
        """The reply of `/daily`."""
        self._month = 0
        initials = [f"<span>{dom.escape(initial)}</span>" for initial in dates.weekday_initials()]
        dom.element("weekdays").innerHTML = "".join(initials)

    async def show(self) -> None:
        app, kind = self._app, self._app.state.kind
        try:
            today = await app.catalogue.find(kind, DAILY)
        except api.ApiError as error:
            dom.set_text("archive-note", Message("page.daily.unavailable", cause=error.cause))
            dom.element("calendar").hidden = True
            return
        if kind == app.state.kind:
            if today != self._today:
                self._today, self._month = today, dates.month_of(today["code"])
            self._show_month()

    def turn_month(self, step: int) -> None:
        self._month += step
        self._show_month()

    def _show_month(self) -> None:
        month, first = dates.dates_in(self._month), self._today["first"]
        dom.element("calendar").hidden = False
        dom.set_text("month", dates.in_words(month[0], month="long", year="numeric"))
        dom.enable("earlier-month", self._month > dates.month_of(first))
        dom.enable("later-month", self._month < dates.month_of(self._today["code"]))
        start = Message("page.daily.archive-start", date=dates.in_words(first, day="numeric", month="long"))
        notes = [Message("page.daily.week"), Message("page.daily.turn", time=dates.time_of_new_day())]
        dom.set_text(
            "archive-note", sentences([*notes, start] if self._month == dates.month_of(first) else notes)
        )
        dom.element("days").innerHTML = "".join([self._day_markup(date) for date in month])
        dom.element("days").style.setProperty("--first", str(dates.weekday(month[0]) + 1))

    def _day_markup(self, date: str) -> str:
        number, today = int(date[-2:]), self._today
        if not today["first"] <= date <= today["code"]:
            return f'<li aria-hidden="true">{number}</li>'
        status = self._app.catalogue.progress_of(today["kind"], date)
        words = dates.in_words(date, weekday="long", day="numeric", month="long")
        label = dom.escape(Message("page.daily.day", date=words, progress=status))
        address = dom.escape(code_address(today["kind"], date))
        current = "date" if date == today["code"] else "false"
        return (
            f'<li><a class="{status}" href="{address}" aria-current="{current}" '
            f'aria-label="{label}" title="{label}">{number}</a></li>'
        )
