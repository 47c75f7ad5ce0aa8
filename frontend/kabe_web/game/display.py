"""Drawing the open game on `svg#board`, or a preview of another board in its place."""

from __future__ import annotations

from kabe_web.board.view import BoardView
from kabe_web.kinds.registry import CONTROLS
from kabe_web.model.assist import Assist
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_web.game.dashboard import Dashboard
    from kabe_web.game.timer import GameTimer
    from kabe_web.settings import Settings
    from kabe_web.state import AppState


class GameDisplay:
    """The display shows what the state says, and never changes the game."""

    view: BoardView
    """The drawing of the open puzzle, which `draw_puzzle` makes."""

    def __init__(self, state: AppState, settings: Settings, dashboard: Dashboard, timer: GameTimer) -> None:
        self._state = state
        self._settings = settings
        self._dashboard = dashboard
        self._timer = timer
        self._is_celebrating = False
        self._svg = dom.element("board")
        self._svg.bind("animationend", lambda _: self.celebrate(False))

    def draw_puzzle(self) -> None:
        self.view = BoardView(self._svg, self._state.session.puzzle)

    def refresh(self) -> None:
        """Bring the board and the words around it up to date."""
        session, view = self._state.session, self.view
        if self._state.is_previewing:
            self._dashboard.show_preview()
        else:
            note = CONTROLS[session.puzzle.kind].finished_note
            assist = Assist(session.puzzle, session.report, self._settings.get("assist"), note)
            self._dashboard.show_game(assist)
            view.show(session.game.board, session.game.trial_slots())
            view.show_regions("tints", assist.tints)
            view.show_regions("finished", {} if session.is_solved else assist.finished)
            view.show_regions("faults", assist.faults)
        self._publish_status()
        self._timer.tick()

    def preview(self, board: Board) -> None:
        self._state.previewed = board
        self._svg.classList.add("preview")
        self.view.show(board)
        for layer in ("tints", "finished", "faults"):
            self.view.show_regions(layer, {})
        self.view.annotate("")
        self.refresh()

    def end_preview(self) -> None:
        """Go back to the player's own board, with no highlights."""
        self.view.annotate("")
        if self._state.is_previewing:
            self._state.previewed = None
            self._svg.classList.remove("preview")
            self._dashboard.end_preview()
            self.refresh()

    def celebrate(self, is_on: bool) -> None:
        """Start or stop the glow that greets a solve."""
        if is_on or self._is_celebrating:
            self._is_celebrating = is_on
            self._svg.classList.toggle("fanfare", is_on)

    def show_busy(self) -> None:
        self._svg.setAttribute("aria-busy", "true" if self._state.is_busy else "false")
        self._publish_status()

    def _publish_status(self) -> None:
        """Other programs wait for `data-status`, so it is there only while the board takes input."""
        state = self._state
        if state.is_busy or not state.is_ready:
            self._svg.removeAttribute("data-status")
        else:
            self._svg.setAttribute("data-status", state.session.report.status)
