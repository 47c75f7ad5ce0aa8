"""Today's puzzles on Home, with their streaks."""

from __future__ import annotations

from browser import document, window

from kabe_rules import read
from kabe_rules.kinds.registry import KINDS
from kabe_rules.model.errors import BadBoard
from kabe_rules.text.message import Message
from kabe_web.board.shapes import picture
from kabe_web.features.daily.streak_record import StreakRecord
from kabe_web.model.addresses import HOME, code_address
from kabe_web.model.clock import time_text
from kabe_web.model.codes import DAILY
from kabe_web.model.phrases import level_name, size_name
from kabe_web.model.saved_games import load_game
from kabe_web.model.session import Session
from kabe_web.platform import api, dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


CHECK_MS = 20_000
DAYS_SHOWN = 7


class Dailies:
    """Home may be left open past midnight, so it keeps looking for the new day's puzzles."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._days_shown = dict.fromkeys(KINDS, 0)
        window.setInterval(self._follow_the_day, CHECK_MS)
        document.bind("visibilitychange", lambda _: self._follow_the_day())

    def show(self) -> None:
        today = dates.date_of(int(dates.days_now()))
        dom.set_text("home-date", dates.in_words(today, weekday="long", day="numeric", month="long"))
        dom.set_text("home-turn", Message("page.daily.turn", time=dates.time_of_new_day()))
        for kind in KINDS:
            self._show_streak(kind)
            self._app.run(self._show_puzzle(kind))

    def _follow_the_day(self) -> None:
        is_behind = min(self._days_shown.values()) < int(dates.days_now())
        if is_behind and self._app.state.tab == HOME and not document.hidden:
            self.show()

    def _show_streak(self, kind: str) -> None:
        record, today = self._app.feature(StreakRecord), int(dates.days_now())
        solved = record.solved_days(kind)
        dom.set_text(f"daily-streak-{kind}", Message("page.home.streak", days=record.present(kind)))
        dom.element(f"daily-week-{kind}").innerHTML = "".join(
            [
                f'<span class="{"solved" if day in solved else ""}">'
                f"{dom.escape(dates.in_words(dates.date_of(day), weekday='narrow'))}</span>"
                for day in range(today - DAYS_SHOWN + 1, today + 1)
            ]
        )

    async def _show_puzzle(self, kind: str) -> None:
        try:
            entry = await self._app.catalogue.find(kind, DAILY)
        except api.ApiError as error:
            dom.set_text(f"daily-facts-{kind}", Message("page.daily.unavailable", cause=error.cause))
            return
        date, session = entry["code"], Session(read(entry["puzzle"]), entry=entry)
        try:
            session.restore(load_game(self._app.storage, session.name))
        except BadBoard:
            session = Session(session.puzzle, entry=entry)
        self._days_shown[kind] = dates.day_of(date)
        facts = Message(
            "page.model.size-and-level", size=size_name(session.puzzle), level=level_name(entry["level"])
        )
        if dates.day_of(date) != int(dates.days_now()):  # Offline, it is the last one that this browser saw.
            facts = Message(
                "page.home.dated", facts=facts, date=dates.in_words(date, day="numeric", month="short")
            )
        dom.set_text(f"daily-facts-{kind}", facts)
        dom.element(f"daily-{kind}").href = code_address(kind, date)
        dom.element(f"daily-picture-{kind}").innerHTML = picture(session.puzzle, session.game.board)
        dom.element(f"daily-go-{kind}").className = (
            "button primary" if session.result is None else "button done"
        )
        dom.set_text(f"daily-go-{kind}", self._invitation(session))

    def _invitation(self, session: Session) -> Message:
        if session.result is None:
            return Message("page.home.continue") if session.game.moves_played else Message("page.home.play")
        if self._app.settings.get("timer") and not session.result_copied:
            return Message("page.home.solved-in", time=time_text(session.result))
        return Message("page.home.solved")
