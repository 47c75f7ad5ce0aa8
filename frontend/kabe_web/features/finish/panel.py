"""The finishing panel. It shows at once what the browser knows, and adds the rest as the server answers."""

from __future__ import annotations

from browser import window

from kabe_rules.text.message import Message
from kabe_web import events
from kabe_web.features.daily.streak_record import StreakRecord
from kabe_web.features.difficulty.own_rating import load_rating, ratings_path, save_rating
from kabe_web.features.difficulty.summaries import what_is_hard
from kabe_web.features.finish import words
from kabe_web.features.finish.history import complete_old_solves, stored_solves
from kabe_web.features.verification.outbox import Outbox
from kabe_web.game.dashboard import VERIFICATION_MESSAGES
from kabe_web.model.clock import time_text
from kabe_web.model.codes import is_date
from kabe_web.model.phrases import sentences
from kabe_web.model.solves import Group
from kabe_web.platform import api, dates, dom, files
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.model.session import Session
    from kabe_web.platform.latest_request import Ask


PANEL = "finish"
UNKNOWN = "\u2013"


class FinishPanel:
    """The panel closes when the board is no longer solved, and Result opens it again."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._times_request = LatestRequest()
        self._grade_request = LatestRequest()
        app.events.on(events.MOVED, self._follow_move)
        app.events.on(events.ANSWERED, self._show_verification)

    def open(self) -> None:
        app, session = self._app, self._app.session
        if not session.is_solved or session.result is None:
            return
        is_daily = is_date(session.code or "")
        dom.set_text("panel-finish-title", words.headline(session, self._is_timed))
        dom.set_text("finish-hints", str(session.hints))
        dom.set_text("finish-streak", str(app.feature(StreakRecord).present(session.puzzle.kind)))
        dom.set_text("finish-players", UNKNOWN)
        dom.set_text("finish-hard", "")
        dom.element("finish-streak").parentElement.hidden = not is_daily
        dom.element("finish-best").parentElement.hidden = not self._is_timed
        dom.element("finish-players").parentElement.hidden = not (self._is_timed and session.code)
        dom.element("finish-rating").hidden = session.code is None
        dom.press("rate-now", load_rating(app.storage, session).get("level"))
        app.panels.open(PANEL, self._cancel_requests)
        app.run(self._compare_with_own(session))
        self._show_verification()
        self._grade_request.start(self._say_what_is_hard, self._grading_failed)

    async def rate(self, level: str) -> None:
        """Rate the puzzle with one tap. The rating waits its turn behind the solve, even offline."""
        storage, session = self._app.storage, self._app.session
        rating = {"level": level, "comment": load_rating(storage, session).get("comment", "")}
        name = save_rating(storage, session, rating)
        dom.press("rate-now", level)
        dom.toast(Message("page.finish.rated"))
        await self._app.feature(Outbox).add(
            name, ratings_path(session), {**rating, "player": storage.player_token()}
        )

    async def share(self) -> None:
        """Offer the result to a phone's share sheet, or else copy it."""
        app, session = self._app, self._app.session
        streak = app.feature(StreakRecord).present(session.puzzle.kind) if is_date(session.code or "") else 0
        lines = [
            dom.text(line) for line in words.shared_lines(session, self._is_timed, streak, dom.SITE_NAME)
        ]
        text = "\n".join([*lines, window.location.origin + window.location.pathname + session.address])
        if hasattr(window.navigator, "share") and window.matchMedia("(pointer: coarse)").matches:
            try:
                await window.navigator.share({"text": text})
                return
            except Exception as error:
                if "AbortError" in str(error):  # The player closed the sheet.
                    return
        is_copied = await files.copy(text)
        dom.toast(
            Message("page.finish.shared") if is_copied else Message("page.finish.not-shared", text=text)
        )

    @property
    def _is_timed(self) -> bool:
        return bool(self._app.settings.get("timer"))

    async def _compare_with_own(self, session: Session) -> None:
        app, puzzle = self._app, session.puzzle
        solves = stored_solves(app, puzzle.kind)
        size, level = (puzzle.width, puzzle.height), session.level or ""
        others = Group([solve for solve in solves if solve.name != session.name], size, level)
        best = Group(solves, size, level).best
        dom.set_text("finish-best", UNKNOWN if best is None else time_text(best))
        dom.set_text("finish-comparison", words.comparison(session, others, self._is_timed))
        if await complete_old_solves(app, puzzle.kind, solves) and app.session is session:
            await self._compare_with_own(session)

    def _show_verification(self) -> None:
        session = self._app.session
        if self._app.state.panel != PANEL:
            return
        notes = [VERIFICATION_MESSAGES[session.verification]]
        if is_date(session.code or ""):
            notes.append(Message("page.daily.turn", time=dates.time_of_new_day()))
        dom.set_text("finish-note", sentences(notes))
        dom.element("finish-comment").hidden = session.verification != "verified"
        if session.code is not None and session.verification == "verified":
            self._times_request.start(self._show_players_time, lambda _: None)

    async def _show_players_time(self, ask: Ask) -> None:
        session = self._app.session
        summary = await ask(ratings_path(session))
        # With one solve, the median would only be the player's own time again.
        if summary["solves"] > 1 and summary["median_seconds"] is not None:
            dom.set_text("finish-players", time_text(summary["median_seconds"]))

    async def _say_what_is_hard(self, ask: Ask) -> None:
        session = self._app.session
        grade = session.entry
        if grade is None or "technique_ids" not in grade:
            grade = await ask("grade", {"puzzle": session.puzzle.to_dict()})
        guide = await api.get_cached(f"techniques/{session.puzzle.kind}")
        if self._app.session is session:
            dom.set_text("finish-hard", sentences(what_is_hard(grade, guide["techniques"])))

    def _grading_failed(self, error: api.ApiError) -> None:
        dom.set_text("finish-hard", Message("page.finish.no-grade", cause=error.cause))

    def _follow_move(self) -> None:
        if self._app.state.panel == PANEL and not self._app.session.is_solved:
            self._app.panels.close()

    def _cancel_requests(self) -> None:
        self._times_request.cancel()
        self._grade_request.cancel()
