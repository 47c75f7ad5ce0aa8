"""Filling Home, and offering the introductions to a newcomer."""

from __future__ import annotations

from kabe_rules.kinds.registry import KINDS
from kabe_web import events
from kabe_web.features.home.continue_list import ContinueList
from kabe_web.features.home.dailies import Dailies
from kabe_web.features.home.introduced import introduced_kinds, note_introduced
from kabe_web.model.addresses import HOME
from kabe_web.model.saved_games import GAMES
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


class HomeTab:
    """The page has one entry box, which Home borrows from the play screen while it is shown."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._entry_box = dom.closest(dom.element("entry"), "section")
        self._entry_place = self._entry_box.parentElement
        app.events.on(events.TAB_SHOWN, self._return_entry_box)

    def show(self) -> None:
        app = self._app
        dom.element("home-open").prepend(self._entry_box)
        self._show_welcome()
        app.feature(Dailies).show()
        app.run(app.feature(ContinueList).show())

    def skip_introductions(self) -> None:
        note_introduced(self._app.storage, list(KINDS))
        self._show_welcome()
        dom.element(f"daily-{KINDS[0]}").focus()

    def _show_welcome(self) -> None:
        """Someone who has played without ever taking an introduction is no newcomer."""
        storage = self._app.storage
        done = introduced_kinds(storage)
        is_newcomer = len(done) < len(KINDS) and (bool(done) or not storage.names(GAMES))
        dom.element("welcome").hidden = not is_newcomer
        for kind in KINDS:
            dom.element(f"welcome-{kind}").hidden = kind in done

    def _return_entry_box(self) -> None:
        if self._app.state.tab != HOME and not self._entry_place.contains(self._entry_box):
            self._entry_place.appendChild(self._entry_box)
