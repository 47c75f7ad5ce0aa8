"""Saving the open game in the browser, and restoring a saved one."""

from __future__ import annotations

from browser import document, window

from kabe_rules.model.errors import BadBoard
from kabe_rules.text.message import Message
from kabe_web.model.saved_games import load_game, save_game
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.game.timer import GameTimer
    from kabe_web.model.session import Session
    from kabe_web.platform.storage import Storage
    from kabe_web.state import AppState


class GameSaver:
    """The game is saved on request, and its time also whenever the player leaves the page."""

    def __init__(self, state: AppState, storage: Storage, timer: GameTimer) -> None:
        self._state = state
        self._storage = storage
        self._timer = timer
        self._has_warned = False
        document.bind("visibilitychange", lambda _: self.save_time() if document.hidden else None)
        window.bind("pagehide", lambda _: self.save_time())

    def restore(self, session: Session) -> None:
        record = load_game(self._storage, session.name)
        is_credited = bool(session.own_title or session.author)
        if record is not None:
            try:
                session.restore(record)
            except BadBoard:
                dom.toast(Message("page.game.unreadable"))
                return
            if record.get("address") is None:  # Version 1 did not store what Home needs to list the game.
                save_game(self._storage, session.name, session.to_record())
        if is_credited:  # The address holds only the puzzle, so a reload would lose its title and author.
            save_game(self._storage, session.name, session.to_record())

    def save(self) -> None:
        session = self._state.session
        if not save_game(self._storage, session.name, session.to_record()) and not self._has_warned:
            self._has_warned = True
            dom.toast(Message("page.game.unsaved"))

    def save_time(self) -> None:
        """Write the time alone, because another tab may have made moves that this one has not heard of."""
        if self._state.is_ready:
            self._timer.tick()
            session = self._state.session
            record = load_game(self._storage, session.name)
            if isinstance(record, dict) and record.get("game") == session.game.to_dict():
                save_game(self._storage, session.name, {**record, "seconds": session.clock.seconds})
