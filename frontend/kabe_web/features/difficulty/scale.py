"""The loaded puzzle's level, with the players' ratings beside it."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_web.features.difficulty.summaries import grade_words, players_level, players_words
from kabe_web.platform import dom
from kabe_web.platform.latest_request import Enquiry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App
    from kabe_web.model.session import Session
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask

GRADING_DELAY = 0.5
"""Seconds. The engine is spared the puzzles that a player only passes through."""

_enquiry = Enquiry()
_grades: dict[str, dict[str, Any]] = {}


def show(app: App, _: str) -> None:
    session = app.player.session

    async def fetch_grade(ask: Ask) -> None:
        _grades[session.name] = await ask("grade", {"puzzle": session.puzzle.to_dict()})
        _show_grade(session, _grades[session.name])

    async def fetch_ratings(ask: Ask) -> None:
        show_ratings(await ask(ratings_path(session)))

    _enquiry.drop()
    offer_rating(app, "")
    show_ratings(None)
    grade = session.entry or _grades.get(session.name)
    if grade is None:
        _mark_level(session.level, "Grading…")
        _enquiry.start(fetch_grade, _grading_failed, GRADING_DELAY)
    else:
        _show_grade(session, grade)
    if session.code is not None:
        _enquiry.start(fetch_ratings, _ratings_failed)


def offer_rating(app: App, _: str) -> None:
    """On a solved board, rating takes the place of the hint among the tools."""
    session = app.player.session
    may_rate = session.code is not None and session.verification == "verified"
    dom.element("rate-link").hidden = not may_rate
    dom.element("rate").hidden = not (may_rate and session.is_solved)
    hint = dom.element("hint")
    if may_rate and session.is_solved and hint.matches(":focus"):
        dom.element("rate").focus()
    hint.hidden = may_rate and session.is_solved


def ratings_path(session: Session) -> str:
    return f"puzzles/{session.puzzle.kind}/{session.code}/ratings"


def show_ratings(summary: dict[str, Any] | None) -> None:
    counts = summary["counts"] if summary else dict.fromkeys(LEVELS, 0)
    level = players_level(counts)
    dom.set_text("rated", f"players say {level}" if level else "")
    dom.set_text("players", players_words(summary) if summary else "")
    for name in LEVELS:
        dom.set_text(f"votes-{name}", str(counts[name] or ""))
        dom.element(f"votes-{name}").style.setProperty(
            "--share", str(counts[name] / max(1, *counts.values()))
        )


def _show_grade(session: Session, grade: dict[str, Any]) -> None:
    label, sentence = grade_words(grade)
    _mark_level(grade["level"], sentence)
    if session.entry is None:
        dom.set_text("level", label or session.level or "")


def _mark_level(level: str | None, sentence: str) -> None:
    dom.set_text("grade", sentence)
    for name in LEVELS:
        dom.element(f"votes-{name}").parentElement.setAttribute("aria-current", str(name == level).lower())


def _grading_failed(error: ApiError) -> None:
    dom.set_text("grade", f"Not graded: {error}.")


def _ratings_failed(error: ApiError) -> None:
    dom.set_text("players", f"No ratings to show: {error}.")
