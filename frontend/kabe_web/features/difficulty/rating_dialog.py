"""The dialog in which a player says how hard a puzzle felt."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.difficulty.own_rating import load_rating, ratings_path, save_rating
from kabe_web.features.difficulty.scale import show_ratings
from kabe_web.features.verification.outbox import OUTBOX
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.model.session import Session


class RatingDialog:
    """The dialog takes a comment too, unlike the rating in one tap that the finishing panel offers."""

    _session: Session
    """The puzzle being rated. The Back button can load another while the rating is on its way."""

    def __init__(self, app: App) -> None:
        self._app = app

    def open(self) -> None:
        self._session = self._app.session
        before = load_rating(self._app.storage, self._session)
        dom.press("rate-level", before.get("level"))
        dom.element("rate-comment").value = str(before.get("comment", ""))
        dom.set_text(
            "rate-send", Message("page.difficulty.replace") if before else Message("page.difficulty.send")
        )
        dom.set_text("rate-error", "")
        dom.element("menu-dialog").close()
        dom.element("rate-dialog").showModal()

    def choose_level(self, level: str) -> None:
        dom.press("rate-level", level)
        dom.set_text("rate-error", "")

    async def send(self) -> None:
        session, storage = self._session, self._app.storage
        chosen = dom.select('[data-action="rate-level"][aria-pressed="true"]')
        if not chosen:
            dom.set_text("rate-error", Message("page.difficulty.choose-level"))
            return
        rating = {
            "level": chosen[0].getAttribute("data-arg"),
            "comment": dom.element("rate-comment").value.strip(),
        }
        try:
            summary = await api.request(
                "POST", ratings_path(session), {**rating, "player": storage.player_token()}
            )
        except api.ApiError as error:
            dom.set_text("rate-error", Message("page.difficulty.not-sent", cause=error.cause))
            return
        storage.remove(OUTBOX + save_rating(storage, session, rating))  # It replaces one that is waiting.
        dom.element("rate-dialog").close()
        dom.toast(Message("page.difficulty.thanks"))
        if self._app.session is session:
            show_ratings(summary)
            dom.press("rate-now", rating["level"])
