"""The scale that shows the open puzzle's level, with the players' ratings beside it."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_rules.text.message import Message
from kabe_web.features.difficulty.own_rating import ratings_path
from kabe_web.features.difficulty.summaries import grade_summary, players_level, players_summary
from kabe_web.model.phrases import level_name, sentences
from kabe_web.platform import dom
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App
    from kabe_web.model.session import Session
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask


GRADING_DELAY = 0.5
"""The wait in seconds before grading, which spares the server the puzzles that a player only passes."""


class DifficultyScale:
    """A catalogue puzzle comes with its grade. Any other is graded by the server, once in each visit."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._request = LatestRequest()
        self._grades: dict[str, dict[str, Any]] = {}
        """The replies of `/grade`, by the name of the session."""

    def show(self) -> None:
        session = self._app.session

        async def fetch_grade(ask: Ask) -> None:
            self._grades[session.name] = await ask("grade", {"puzzle": session.puzzle.to_dict()})
            _show_grade(session, self._grades[session.name])

        async def fetch_ratings(ask: Ask) -> None:
            show_ratings(await ask(ratings_path(session)))

        self._request.cancel()
        dom.element("rate-link").hidden = session.code is None or session.verification != "verified"
        show_ratings(None)
        grade = session.entry or self._grades.get(session.name)
        if grade is None:
            _mark_level(session.level, Message("page.difficulty.grading"))
            self._request.start(fetch_grade, _grading_failed, GRADING_DELAY)
        else:
            _show_grade(session, grade)
        if session.code is not None:
            self._request.start(fetch_ratings, _ratings_failed)


def show_ratings(summary: dict[str, Any] | None) -> None:
    """Show a reply of `/ratings`, or clear the ratings if there is none."""
    counts = summary["counts"] if summary else dict.fromkeys(LEVELS, 0)
    level = players_level(counts)
    dom.set_text("rated", Message("page.difficulty.rated", level=level_name(level)) if level else "")
    dom.set_text("players", sentences(players_summary(summary)) if summary else "")
    for name in LEVELS:
        dom.set_text(f"votes-{name}", str(counts[name] or ""))
        dom.element(f"votes-{name}").style.setProperty(
            "--share", str(counts[name] / max(1, *counts.values()))
        )


def _show_grade(session: Session, grade: dict[str, Any]) -> None:
    label, sentence = grade_summary(grade)
    _mark_level(grade["level"], sentence)
    if session.entry is None:
        session.level = grade["level"] or session.level  # It is saved with the next move, for the record.
        dom.set_text("level", label or (level_name(session.level) if session.level else ""))


def _mark_level(level: str | None, sentence: Message | str) -> None:
    dom.set_text("grade", sentence)
    for name in LEVELS:
        dom.element(f"votes-{name}").parentElement.setAttribute("aria-current", str(name == level).lower())


def _grading_failed(error: ApiError) -> None:
    dom.set_text("grade", Message("page.difficulty.not-graded", cause=error.cause))


def _ratings_failed(error: ApiError) -> None:
    dom.set_text("players", Message("page.difficulty.no-ratings", cause=error.cause))
