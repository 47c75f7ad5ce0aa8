"""The dialog in which a player says how hard a puzzle felt."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_web.features.difficulty import scale
from kabe_web.platform import api, dom, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.model.session import Session

_session: Session
"""The one being rated. The back button can load another while the dialog is open."""


def open_dialog(app: App, _: str) -> None:
    global _session
    _session = app.player.session
    before = storage.load(_record_name(_session))
    if not (isinstance(before, dict) and before.get("level") in LEVELS):
        before = {}
    dom.press("rate-level", before.get("level"))
    dom.element("rate-comment").value = str(before.get("comment", ""))
    dom.set_text("rate-send", "Replace my rating" if before else "Send")
    dom.set_text("rate-error", "")
    dom.element("rate-dialog").showModal()


def choose_level(_app: App, level: str) -> None:
    dom.press("rate-level", level)
    dom.set_text("rate-error", "")


async def send(app: App, _: str) -> None:
    session = _session
    chosen = dom.select('[data-action="rate-level"][aria-pressed="true"]')
    if not chosen:
        dom.set_text("rate-error", "Choose a level first.")
        return
    rating = {
        "level": chosen[0].getAttribute("data-arg"),
        "comment": dom.element("rate-comment").value.strip(),
    }
    try:
        summary = await api.request(
            "POST", scale.ratings_path(session), {**rating, "player": storage.player_token()}
        )
    except api.ApiError as error:
        dom.set_text("rate-error", f"Your rating was not sent: {error}.")
        return
    storage.save(_record_name(session), rating)
    dom.element("rate-dialog").close()
    dom.toast("Thank you. Your rating is counted.")
    if app.player.session is session:
        scale.show_ratings(summary)


def _record_name(session: Session) -> str:
    return f"rating:{session.puzzle.kind}/{session.code}"
