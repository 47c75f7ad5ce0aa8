"""Opening and closing the panels beside the board, such as the hint panel."""

from __future__ import annotations

from browser import document

from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_web.game.display import GameDisplay
    from kabe_web.state import AppState


class Panels:
    """At most one panel is open. Its markup is `#panel-NAME`, and it takes the place of other controls."""

    def __init__(self, state: AppState, display: GameDisplay) -> None:
        self._state = state
        self._display = display
        self._on_close: Callable[[], None] | None = None
        self._on_dismiss: Callable[[], None] | None = None

    def open(
        self, name: str, on_close: Callable[[], None], on_dismiss: Callable[[], None] | None = None
    ) -> None:
        """Show a panel in place of any other. `on_dismiss` runs only if the player is the one to close it."""
        if name == self._state.panel:
            return
        self.close()
        self._state.panel, self._on_close, self._on_dismiss = name, on_close, on_dismiss
        screen = dom.element("tab-play")
        had_focus = dom.closest(document.activeElement, "#tab-play button") is not None
        screen.setAttribute("data-panel", name)
        dom.element(f"panel-{name}").hidden = False
        if had_focus:  # The panel may have taken that button's place.
            dom.element("board").focus({"preventScroll": True})

    def dismiss(self) -> None:
        """Close the open panel, at the player's wish."""
        on_dismiss = self._on_dismiss
        self.close()
        if on_dismiss is not None:
            on_dismiss()

    def close(self) -> None:
        """Close the open panel, if there is one, and end its preview."""
        name, on_close = self._state.panel, self._on_close
        self._state.panel, self._on_close, self._on_dismiss = "", None, None
        if name:
            panel = dom.element(f"panel-{name}")
            if panel.contains(document.activeElement):
                dom.element("board").focus({"preventScroll": True})
            panel.hidden = True
            dom.element("tab-play").removeAttribute("data-panel")
            self._display.end_preview()
        if on_close is not None:
            on_close()
