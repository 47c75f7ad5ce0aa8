"""Storing the days on which the daily puzzle was solved, and showing the streak on the Daily button."""

from __future__ import annotations

from kabe_web.features.daily import streaks
from kabe_web.model.addresses import code_address
from kabe_web.model.codes import DAILY, is_date
from kabe_web.platform import dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


class StreakRecord:
    """The solved days of the open kind. Each kind has a streak of its own."""

    def __init__(self, app: App) -> None:
        self._app = app

    def present(self) -> int:
        return streaks.present_streak(self._solved_days(), int(dates.days_now()))

    def longest(self) -> int:
        return streaks.longest_streak(self._solved_days())

    def note_solve(self) -> None:
        """Add the open puzzle's day, if it is a daily puzzle that the player first solved in time."""
        session = self._app.session
        code = session.code or ""
        if not is_date(code) or session.result_copied or session.solved_at is None:
            return
        if streaks.is_in_time(dates.day_of(code), session.solved_at / dates.DAY_MS):
            days = sorted({*self._solved_days(), dates.day_of(code)})
            self._app.storage.save(f"streak:{self._app.state.kind}", days)
            self.show()

    def show(self) -> None:
        length = self.present()
        dom.element("daily").href = code_address(self._app.state.kind, DAILY)
        dom.element("streak").hidden = not length
        dom.set_text("streak-length", str(length))

    def _solved_days(self) -> list[int]:
        record = self._app.storage.load(f"streak:{self._app.state.kind}")
        return [day for day in record if isinstance(day, int)] if isinstance(record, list) else []
