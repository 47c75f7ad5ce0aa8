"""Running the open puzzle's clock."""

from __future__ import annotations

from browser import document, window

from kabe_web.model.addresses import PLAY
from kabe_web.model.clock import time_text
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.state import AppState


TICK_MS = 250


class GameTimer:
    """The clock runs only while the player can see their own unsolved board."""

    def __init__(self, state: AppState) -> None:
        self._state = state
        self._shown_seconds = 0
        document.bind("visibilitychange", lambda _: self.tick())
        window.setInterval(self.tick, TICK_MS)

    def tick(self) -> None:
        """Bring the clock up to date, and start or stop it. Call this whenever what is in sight changes."""
        state = self._state
        if not state.is_ready:
            return
        clock = state.session.clock
        in_sight = state.tab == PLAY and not document.hidden and state.previewed is None
        is_over = state.session.is_solved or state.session.is_finished
        clock.tick(window.performance.now() / 1000, in_sight and not is_over)
        if int(clock.seconds) != self._shown_seconds:
            self._shown_seconds = int(clock.seconds)
            dom.set_text("time", time_text(clock.seconds))
