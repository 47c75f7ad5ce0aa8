"""Opening and closing the panels beside the board, such as the hint panel."""

from __future__ import annotations

from browser import document, window

from kabe_web.model.addresses import PLAY
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_web.game.display import GameDisplay
    from kabe_web.state import AppState


class Panels:
    """At most one panel is open. Its markup is `#panel-NAME`."""

    def __init__(self, state: AppState, display: GameDisplay) -> None:
        self._state = state
        self._display = display
        self._on_close: Callable[[], None] | None = None

    def open(self, name: str, on_close: Callable[[], None]) -> None:
        """Show a panel in place of any other, and scroll to it, as on a phone its button may be far away."""
        if name == self._state.panel:
            return
        self.close()
        self._state.panel, self._on_close = name, on_close
        panel = dom.element(f"panel-{name}")
        panel.hidden = False
        if self._state.tab == PLAY:
            window.scrollTo(0, 0)
            panel.scrollIntoView({"block": "nearest"})

    def close(self) -> None:
        """Close the open panel, if there is one, and end its preview."""
        name, on_close = self._state.panel, self._on_close
        self._state.panel, self._on_close = "", None
        if name:
            panel = dom.element(f"panel-{name}")
            if panel.contains(document.activeElement):
                dom.element("board").focus({"preventScroll": True})
            panel.hidden = True
            self._display.end_preview()
        if on_close is not None:
            on_close()
