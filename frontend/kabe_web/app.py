"""The app: the player, the open tab and panel, and the dispatch of actions and events."""

from __future__ import annotations

from browser import document

from kabe_web import registry as features
from kabe_web.game.controller import Player
from kabe_web.model.addresses import PLAY
from kabe_web.platform import dom
from kabe_web.platform.keys import key_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class App:
    def __init__(self) -> None:
        self.tab = PLAY
        self.panel = ""
        self.player = Player(self)
        self.key_takers: dict[str, Callable[[str], bool]] = {PLAY: self.player.take_key}
        """By tab or panel: who is offered each key's name before the actions, and says if it was used."""
        self._on_panel_close: Callable[[], None] | None = None
        self._listeners: list[tuple[str, Callable[[], object]]] = []
        document.bind("click", self._click)
        document.bind("keydown", self._key)

    def call(self, target: str, argument: str = "") -> None:
        """Run a target of the registry."""
        path, _, name = target.partition(":")
        module = __import__(f"kabe_web.{path}", {}, {}, [name])
        task = getattr(module, name)(self, argument)
        if task is not None:
            dom.run(task)

    def act(self, name: str, argument: str = "") -> None:
        self.call(next(action.target for action in features.ACTIONS if action.name == name), argument)

    def on(self, event: str, listener: Callable[[], object]) -> None:
        """Listen from now on. The registry's listeners load their modules; these are for a loaded one."""
        self._listeners.append((event, listener))

    def emit(self, event: str) -> None:
        """Listeners run after the present task, each by itself, so that none can delay or break a move."""
        for name, target in features.LISTENERS:
            if name == event:
                dom.later(lambda target=target: self.call(target))  # type: ignore[misc]
        for name, listener in self._listeners:
            if name == event:
                dom.later(listener)

    def open_panel(self, name: str, on_close: Callable[[], None] | None = None) -> None:
        """Show `#panel-NAME` beside the board, in place of any other panel."""
        if name != self.panel:
            self.close_panel()
        self.panel, self._on_panel_close = name, on_close
        dom.element(f"panel-{name}").hidden = False

    def close_panel(self) -> None:
        """Also ends a preview. Loading a puzzle does this too."""
        name, on_close = self.panel, self._on_panel_close
        self.panel, self._on_panel_close = "", None
        if name:
            panel = dom.element(f"panel-{name}")
            if panel.contains(document.activeElement):
                dom.element("board").focus({"preventScroll": True})
            panel.hidden = True
            self.player.end_preview()
        if on_close is not None:
            on_close()

    def _click(self, event: Any) -> None:
        button = dom.closest(event.target, "[data-action]")
        if button is None or button.getAttribute("aria-disabled") == "true" or not self.player.is_ready:
            return
        event.preventDefault()
        self.act(button.getAttribute("data-action"), button.getAttribute("data-arg") or "")

    def _key(self, event: Any) -> None:
        # A browser's autofill sends key events that have no key.
        if not isinstance(getattr(event, "key", None), str) or not self.player.is_ready:
            return
        name = key_name(event.key, event.code, event.ctrlKey or event.metaKey, event.shiftKey, event.altKey)
        if not _belongs_to_focus(name, event.target) and self._use_key(name):
            event.preventDefault()

    def _use_key(self, name: str) -> bool:
        for place in (self.panel if self.tab == PLAY else "", self.tab):
            if place in self.key_takers and self.key_takers[place](name):
                return True
        for action in features.ACTIONS:
            if name in action.keys and action.tab in ("", self.tab):
                self.call(action.target)
                return True
        return False


def _belongs_to_focus(name: str, target: Any) -> bool:
    """Whether the key is the focused control's own."""
    if dom.select("dialog[open]"):
        return True
    if dom.closest(target, 'input[type="range"]') is not None:
        return name.startswith(("Arrow", "Page", "Home", "End"))
    if dom.closest(target, "input, textarea, select") is not None:
        return name != "Escape"
    return name in ("Space", "Enter") and dom.closest(target, "button, a, summary") is not None
