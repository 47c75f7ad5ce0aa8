"""The games under way, as cards on Home."""

from __future__ import annotations

from kabe_rules.kinds.registry import KINDS, kind_name
from kabe_rules.model.errors import KabeError
from kabe_rules.text.message import Message
from kabe_web import router
from kabe_web.board.shapes import picture
from kabe_web.features.home.under_way import games_under_way
from kabe_web.model.addresses import PLAY, Route
from kabe_web.model.clock import time_text
from kabe_web.model.codes import is_date
from kabe_web.model.phrases import level_name, size_name
from kabe_web.model.saved_games import GAMES, load_game, save_game
from kabe_web.platform import api, dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.model.session import Session


FIRST_CARDS = 6


class ContinueList:
    """The latest few games are shown at first, since each card has to fetch and replay its game."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._most: int | None = FIRST_CARDS
        self._showings = 0

    async def show(self) -> None:
        storage = self._app.storage
        showing = self._showings = self._showings + 1
        await self._find_old_addresses()
        games = games_under_way({name: load_game(storage, name) for name in storage.names(GAMES)})
        cards: list[str] = []
        while games and len(cards) != self._most:
            session = await self._session(*games.pop(0))
            if session is not None and not session.is_solved:
                cards.append(self._card(session))
        if showing == self._showings:
            dom.element("continue-cards").innerHTML = "".join(cards)
            dom.element("continue").hidden = not cards
            dom.element("continue-all").hidden = not games

    async def show_all(self) -> None:
        self._most = None
        await self.show()
        for link in dom.select("#continue-cards a")[FIRST_CARDS:][:1]:  # The button is gone.
            link.focus()

    async def put_away(self, name: str) -> None:
        """Take a game off the list. It stays saved, and comes back with its next move."""
        record = load_game(self._app.storage, name)
        if isinstance(record, dict):
            save_game(self._app.storage, name, {**record, "put_away": True})
            dom.toast(Message("page.home.put-away"))
        await self.show()
        for link in dom.select("#continue-cards a, #home-new")[:1]:
            link.focus({"preventScroll": True})

    async def _find_old_addresses(self) -> None:
        """Version 1 of a saved game lacks its address, but that of each kind's last puzzle was stored."""
        storage = self._app.storage
        for address in [storage.load(f"last:{kind}") for kind in KINDS]:
            if isinstance(address, str) and Route(address).name == PLAY:
                session = await self._session_at(address)
                record = load_game(storage, session.name) if session else None
                if session and isinstance(record, dict) and record.get("address") is None:
                    save_game(storage, session.name, {**record, "address": address})

    async def _session(self, name: str, address: str) -> Session | None:
        session = await self._session_at(address)
        try:
            if session is not None:
                session.restore(load_game(self._app.storage, name))
        except KabeError:  # The record is damaged.
            return None
        return session

    async def _session_at(self, address: str) -> Session | None:
        try:
            return (await router.session_at(self._app, Route(address)))[0]
        except (KabeError, api.ApiError):  # It could not be opened either.
            return None

    def _card(self, session: Session) -> str:
        title = session.title
        if is_date(session.code or ""):
            day = dates.in_words(session.code or "", day="numeric", month="short")
            title = Message("page.model.title", kind=kind_name(session.puzzle.kind), code=day)
        facts = size_name(session.puzzle)
        if session.level:
            facts = Message("page.model.size-and-level", size=facts, level=level_name(session.level))
        time = time_text(session.clock.seconds) if self._app.settings.get("timer") else ""
        label = dom.escape(Message("page.home.put-away-label", title=title))
        return (
            f'<li><a class="card" href="{dom.escape(session.address)}">'
            f'<span class="thumbnail">{picture(session.puzzle, session.game.board)}</span>'
            f'<span class="card-title"><b>{dom.escape(title)}</b></span> '
            f'<span class="card-facts">{dom.escape(facts)}</span> <span class="card-facts">{time}</span></a>'
            f'<button class="quiet square" data-action="put-away" data-arg="{dom.escape(session.name)}" '
            f'aria-label="{label}" title="{label}">'
            '<svg class="icon" aria-hidden="true"><use href="#icon-close"/></svg></button></li>'
        )
