"""The board on the Game Play tab, and the session that it shows."""

from __future__ import annotations

from browser import document, window

from kabe_rules.model.errors import BadBoard
from kabe_web.board.gestures import Hand
from kabe_web.board.surface import Surface
from kabe_web.board.view import BoardView
from kabe_web.game import dashboard
from kabe_web.kinds.registry import CONTROLS
from kabe_web.model.addresses import PLAY
from kabe_web.model.assist import Assist
from kabe_web.platform import dom, storage
from kabe_web.settings import CHOICES, setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from kabe_rules.model.board import Board, Move
    from kabe_web.app import App
    from kabe_web.board.controls import Controls, Stroke
    from kabe_web.model.session import Session

UNSAVED = "This browser cannot store your game, so it will be lost when you close the page."


class Player(Hand):
    session: Session
    view: BoardView
    controls: Controls
    """These three exist once `is_ready`, which it is before any action or listener runs."""

    def __init__(self, app: App) -> None:
        self.is_ready = False
        self.pen = 0
        self._previewed: Board | None = None
        self._app = app
        self._svg = dom.element("board")
        self._warned = self._is_busy = False
        self._shown_seconds = 0
        self.surface = Surface(self._svg, self, dashboard.show_zoom)
        storage.watch(self._follow_other_tab)
        document.bind("visibilitychange", lambda _: self._pause_or_resume())
        window.bind("pagehide", lambda _: self._save_time())
        window.bind("pageshow", lambda event: self._wake(event.persisted))
        self._svg.bind("animationend", lambda _: self._svg.classList.remove("fanfare"))
        window.setInterval(self.tick, 250)

    @property
    def is_previewing(self) -> bool:
        return self._previewed is not None

    def load(self, session: Session, marks: Board | None = None) -> None:
        """Take up the session where it was left. Marks that came with it are one move, and can be undone."""
        if self.is_ready:
            self._save_time()
            self._app.close_panel()
        if not self.is_ready or session.puzzle.kind != self.session.puzzle.kind:
            self.pen = 0
        _restore(session)
        self.session, self.is_ready, self._previewed = session, True, None
        self.controls = CONTROLS[session.puzzle.kind](session.puzzle)
        self.view = BoardView(self._svg, session.puzzle)
        self.view.place_cursor(*self.controls.cursor_box())
        self.surface.frame(session.puzzle.width, session.puzzle.height)
        if marks is not None and session.game.jump_to(marks):
            session.judge(earned=False)
            self.save()
            if session.game.position > 1:
                dom.toast("These marks came with the puzzle. Undo brings your own back.")
        dashboard.show_puzzle(session, self.controls.pens, self.pen)
        self.refresh()
        self._app.emit("loaded")

    def set_busy(self, busy: bool) -> None:
        """While another puzzle is on its way, this one takes no input."""
        self._is_busy = busy
        self._svg.setAttribute("aria-busy", "true" if busy else "false")
        self._publish_status()

    def play(self, move: Move) -> None:
        """Make a move of the player's, which may solve the puzzle."""
        if self.session.game.play(move):
            self.changed(earned=True)

    def changed(self, earned: bool = False) -> None:
        """Check, show and save the game after any change to it."""
        self.surface.gestures.drop_stroke()
        self.tick()
        solved = self.session.judge(earned)
        self.end_preview()
        self.refresh()
        self.save()
        self._svg.classList.toggle("fanfare", solved)
        self._app.emit("moved")
        if solved:
            self._app.emit("solved")

    def refresh(self) -> None:
        session = self.session
        assist = Assist(session.puzzle, session.report, setting("assist"), self.controls.regions)
        if self.is_previewing:
            dashboard.show_preview()
        else:
            dashboard.show_game(session, assist)
            self.view.show(session.game.board, session.game.trial_slots())
            self.view.show_regions("tints", assist.tints)
            self.view.show_regions("finished", {} if session.is_solved else assist.finished)
            self.view.show_regions("faults", assist.faults)
        self._publish_status()
        self.tick()

    def preview(
        self,
        board: Board,
        cells: Mapping[str, Sequence[int]] | None = None,
        slots: Mapping[str, Sequence[int]] | None = None,
    ) -> None:
        """Show another board, read-only and with highlights, until `end_preview` or a change to the game."""
        self.surface.gestures.drop_stroke()
        self._previewed = board
        self._svg.classList.add("preview")
        self.view.show(board)
        for layer in ("tints", "finished", "faults"):
            self.view.show_regions(layer, {})
        self.view.highlight(cells, slots)
        self.refresh()

    def end_preview(self) -> None:
        """Back to the game, with no highlights."""
        self.view.highlight()
        if self.is_previewing:
            self._previewed = None
            self._svg.classList.remove("preview")
            dashboard.end_preview()
            self.refresh()

    def note_help(self) -> None:
        if self.session.note_help():
            self.save()

    def save(self) -> None:
        if not storage.save(self.session.name, self.session.to_record()) and not self._warned:
            self._warned = True
            dom.toast(UNSAVED)

    def tick(self) -> None:
        """The clock runs while the player can see their own unsolved board."""
        if self.is_ready:
            in_view = self._app.tab == PLAY and not document.hidden and not self.is_previewing
            self.session.clock.tick(window.performance.now() / 1000, in_view and not self.session.is_solved)
            if int(self.session.clock.seconds) != self._shown_seconds:
                self._shown_seconds = int(self.session.clock.seconds)
                dashboard.show_time(self.session)

    def begin_stroke(self, x: float, y: float, button: int) -> Stroke | None:
        if self._is_busy or not self.is_ready:
            return None
        if self._previewed not in (None, self.session.game.board):
            dom.toast("This is not your own board. Close the panel to go on playing.")
            return None
        return self.controls.press(x, y, button, self.pen, self.session.game.board.marks)

    def show_stroke(self, marks: dict[int, int]) -> None:
        self.view.show_pending(marks, self.session.game.in_trial)

    def finish_stroke(self, marks: dict[int, int]) -> None:
        if marks and self.is_previewing:  # the preview looked just like the game, as a demo does at first
            self._app.close_panel()
        self.play(list(marks.items()))
        self.show_stroke({})

    def take_key(self, name: str) -> bool:
        is_locked = self._is_busy or self.is_previewing
        move = None if is_locked else self.controls.key(name, self.session.game.board.marks)
        if move is None:
            return False
        self.play(move)
        box = self.controls.cursor_box()
        self.view.place_cursor(*box)
        self.surface.reveal(box[0], box[1])
        dom.set_text("spoken", self.controls.describe_cursor(self.session.game.board.marks))
        return True

    def _publish_status(self) -> None:
        """Programs wait for this attribute: it is there only while the board takes input."""
        if self._is_busy or not self.is_ready:
            self._svg.removeAttribute("data-status")
        else:
            self._svg.setAttribute("data-status", self.session.report.status)

    def _pause_or_resume(self) -> None:
        self.tick()
        if document.hidden:
            self._save_time()

    def _wake(self, was_frozen: bool) -> None:
        """A page that the browser kept for the back button has heard nothing from other tabs."""
        if was_frozen and self.is_ready:
            self._follow_other_tab(self.session.name)

    def _save_time(self) -> None:
        """Only the time is written: another tab may have moved on since this one last heard."""
        if self.is_ready:
            self.tick()
            record = storage.load(self.session.name)
            if isinstance(record, dict) and record.get("game") == self.session.game.to_dict():
                storage.save(self.session.name, {**record, "seconds": self.session.clock.seconds})

    def _follow_other_tab(self, name: str) -> None:
        if not self.is_ready:
            return
        if name in CHOICES:
            dashboard.show_settings()
            self.refresh()
        elif name == self.session.name:
            before = self.session.game.board
            self.surface.gestures.drop_stroke()
            _restore(self.session)
            self.refresh()
            if self.session.game.board != before:
                self._app.emit("moved")


def _restore(session: Session) -> None:
    record = storage.load(session.name)
    if record is not None:
        try:
            session.restore(record)
        except BadBoard:
            dom.toast("The saved game of this puzzle could not be read.")
