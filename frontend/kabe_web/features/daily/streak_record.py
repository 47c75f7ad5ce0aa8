"""Storing the days on which the daily puzzle was solved, and showing the streak on the Daily button."""

from __future__ import annotations

from kabe_web.features.daily import streaks
from kabe_web.model.addresses import code_address
from kabe_web.model.codes import DAILY, is_date
from kabe_web.model.saved_games import items_of
from kabe_web.platform import dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


class StreakRecord:
    """The days whose puzzle was solved in time. Each kind has a streak of its own."""

    def __init__(self, app: App) -> None:
        self._app = app

    def solved_days(self, kind: str) -> list[int]:
        return items_of(self._app.storage.load(f"streak:{kind}"), int)

    def present(self, kind: str) -> int:
        return streaks.present_streak(self.solved_days(kind), int(dates.days_now()))

    def longest(self, kind: str) -> int:
        return streaks.longest_streak(self.solved_days(kind))

    def note_solve(self) -> None:
        """Add the open puzzle's day, if it is a daily puzzle that the player first solved in time."""
        session, kind = self._app.session, self._app.state.kind
        code = session.code or ""
        if not is_date(code) or session.result_copied or session.solved_at is None:
            return
        if streaks.is_in_time(dates.day_of(code), session.solved_at / dates.DAY_MS):
            self._app.storage.save(f"streak:{kind}", sorted({*self.solved_days(kind), dates.day_of(code)}))
            self.show()

    def show(self) -> None:
        kind = self._app.state.kind
        length = self.present(kind)
        dom.element("daily").href = code_address(kind, DAILY)
        dom.element("streak").hidden = not length
        dom.set_text("streak-length", str(length))
