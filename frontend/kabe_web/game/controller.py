"""Loading a puzzle and changing its game, with all that must follow: checking, drawing and saving."""

from __future__ import annotations

from browser import window

from kabe_rules.text.message import Message
from kabe_web import events
from kabe_web.game.dashboard import Dashboard
from kabe_web.game.display import GameDisplay
from kabe_web.game.input import GameInput
from kabe_web.game.panels import Panels
from kabe_web.game.saving import GameSaver
from kabe_web.game.timer import GameTimer
from kabe_web.platform import dates, dom
from kabe_web.settings import CHOICES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board, Move
    from kabe_web.catalogue import Catalogue
    from kabe_web.events import Events
    from kabe_web.model.session import Session
    from kabe_web.platform.storage import Storage
    from kabe_web.settings import Settings
    from kabe_web.state import AppState


class GameController:
    """Features change the game through this class, so that the screen and the saved record keep up."""

    def __init__(
        self, state: AppState, page_events: Events, storage: Storage, settings: Settings, catalogue: Catalogue
    ) -> None:
        self._state = state
        self._events = page_events
        self.timer = GameTimer(state)
        self.dashboard = Dashboard(state, storage, settings, catalogue)
        self.display = GameDisplay(state, settings, self.dashboard, self.timer)
        self.panels = Panels(state, self.display)
        self.input = GameInput(state, self.display, self.panels, self.play)
        self.surface = self.input.surface
        self._saver = GameSaver(state, storage, self.timer)
        self.dashboard.show_settings()
        storage.watch(self._follow_other_tab)
        window.bind("pageshow", self._catch_up)

    def load(self, session: Session, marks: Board | None = None) -> None:
        """Open a session where the player left it. Marks that came with it are one move, for Undo."""
        if self._state.is_ready:
            self._saver.save_time()
            self.panels.close()
        self._saver.restore(session)
        self._state.open_session(session)
        self.display.draw_puzzle()
        self.input.reset()
        if marks is not None and session.game.jump_to(marks):
            session.recheck(earned=False, now=dates.now())
            self._saver.save()
            if session.game.moves_played > 1:
                dom.toast(Message("page.game.marks-came"))
        self.dashboard.show_puzzle()
        self.display.refresh()
        self._events.emit(events.PUZZLE_LOADED)

    def set_busy(self, is_busy: bool) -> None:
        """Lock the board while another puzzle is on its way, or unlock it."""
        self._state.is_busy = is_busy
        self.display.show_busy()

    def play(self, move: Move) -> None:
        """Make a move of the player's, which may solve the puzzle."""
        if self._state.session.game.play(move):
            self.changed(earned=True)

    def changed(self, earned: bool = False) -> None:
        """Check, show and save the game after any change to it. `earned` is as in `Session.recheck`."""
        self.surface.gestures.drop_stroke()
        self.timer.tick()
        just_solved = self._state.session.recheck(earned, dates.now())
        self.display.end_preview()
        self.display.refresh()
        self._saver.save()
        self.display.celebrate(just_solved)
        self._events.emit(events.MOVED)
        if just_solved:
            self._events.emit(events.SOLVED)

    def preview(self, board: Board) -> None:
        """Show another board, which takes no marks, until the panel closes or the game changes."""
        self.surface.gestures.drop_stroke()
        self.display.preview(board)

    def note_help(self) -> None:
        """Count a hint against this game, unless the board has been helped with already."""
        if self._state.session.note_help():
            self._saver.save()

    def save(self) -> None:
        """Save the open game although its board has not changed, as when its level becomes known."""
        self._saver.save()

    def settings_changed(self) -> None:
        self.dashboard.show_settings()
        self.display.refresh()

    def reread_storage(self) -> None:
        """Take up the stored settings and game, which an import has changed."""
        self.settings_changed()
        self._follow_other_tab(self._state.session.name)

    def _catch_up(self, event: Any) -> None:
        """A page that the browser froze for the Back button has heard nothing from other tabs."""
        if event.persisted and self._state.is_ready:
            self._follow_other_tab(self._state.session.name)

    def _follow_other_tab(self, record: str) -> None:
        if not self._state.is_ready:
            return
        session = self._state.session
        if record in CHOICES:
            self.settings_changed()
        elif record == session.name:
            before = session.game.board
            self.surface.gestures.drop_stroke()
            self._saver.restore(session)
            self.display.refresh()
            if session.game.board != before:
                self._events.emit(events.MOVED)
