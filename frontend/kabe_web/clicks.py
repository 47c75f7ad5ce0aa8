"""Two rules for every click: a double-click presses one button only, and the board keeps the keys."""

from __future__ import annotations

from browser import document

from kabe_web.model.addresses import MAKE, PLAY
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


class ClickGuard:
    """The guard hears each click first. `detail` counts a run of quick clicks, and is 0 for a key."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._first_pressed = ""
        document.addEventListener("click", self._click, True)
        dom.element("board").bind("mousedown", self._press_board)

    def _click(self, event: Any) -> None:
        if not event.detail:
            return
        button = dom.closest(event.target, "button, a")
        pressed = "" if button is None else _meaning(button)
        if event.detail == 1:
            self._first_pressed = pressed
        elif pressed and pressed != self._first_pressed:
            event.preventDefault()
            event.stopPropagation()
        if pressed and dom.closest(button, "dialog") is None:
            # Or else Space or Enter would press the button again. A dialog, too, gives the focus back here.
            if self._app.state.tab == PLAY:
                self._app.game.surface.focus()
            elif self._app.state.tab == MAKE:
                dom.element("draft").focus({"preventScroll": True})

    def _press_board(self, event: Any) -> None:
        """The first click may have closed a menu that lay over the board."""
        if event.detail > 1 and self._first_pressed:
            self._app.game.surface.gestures.drop_stroke()


def _meaning(button: Any) -> str:
    """Return a text that changes if another button takes this one's place, or if it is given a new job."""
    names = [button.getAttribute(name) or "" for name in ("id", "data-action", "data-arg", "href")]
    return "|".join([*names, button.textContent])
