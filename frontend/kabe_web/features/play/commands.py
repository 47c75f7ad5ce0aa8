"""What the buttons and keys around the board do."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web import router
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


class PlayCommands:
    """A command that changes the game does nothing while a preview hides the player's own board."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._state = app.state

    def undo(self) -> None:
        if not self._state.is_previewing and self._state.session.game.undo():
            self._app.game.changed()

    def redo(self) -> None:
        if not self._state.is_previewing and self._state.session.game.redo():
            self._app.game.changed()

    def restart(self) -> None:
        if self._state.is_previewing:
            return
        self._app.panels.close()
        if self._state.session.restart():
            dom.toast(Message("page.play.restarted"))
        self._app.game.changed()

    def toggle_trial(self) -> None:
        """Start a trial, or keep the one that is under way."""
        if self._state.is_previewing:
            return
        self._app.panels.close()
        game = self._state.session.game
        if game.in_trial:
            game.keep_trial()
        else:
            game.start_trial()
        self._app.game.changed()

    def discard_trial(self) -> None:
        game = self._state.session.game
        if not self._state.is_previewing and game.in_trial:
            self._app.panels.close()
            game.discard_trial()
            self._app.game.changed()

    def choose_pen(self, number: int) -> None:
        self._state.pen = number
        dom.press("pen", number)

    def choose_assist(self, mode: str) -> None:
        """Choose the assist mode with this number, or the next one if `mode` is ''."""
        self._app.settings.choose("assist", mode)
        self._app.game.settings_changed()

    def toggle_timer(self) -> None:
        self._app.settings.choose("timer")
        self._app.game.settings_changed()

    def go_to_next(self) -> None:
        router.go(self._app.game.dashboard.next_address())

    async def find_next(self) -> None:
        """Fetch what the link to the next puzzle and the range of codes depend on."""
        app, session = self._app, self._state.session
        try:
            await app.catalogue.count(session.puzzle.kind)
            app.game.dashboard.show_codes()
            if session.level and not app.catalogue.is_suggested(session.puzzle.kind, session.code):
                await app.catalogue.find_level(session.puzzle.kind, session.level)
                app.game.dashboard.show_codes()
        except api.ApiError:
            return
