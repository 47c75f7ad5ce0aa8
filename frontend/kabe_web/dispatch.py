"""Passing the browser's clicks, keys and other events to the features that the registry names."""

from __future__ import annotations

from browser import document, window

from kabe_web import events
from kabe_web.clicks import ClickGuard
from kabe_web.model.addresses import PLAY
from kabe_web.platform import dom
from kabe_web.platform.keys import key_name
from kabe_web.registry import actions, listeners, loaders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kabe_web.app import App


class Dispatcher:
    """The dispatcher listens to the whole document, so a button needs only a `data-action` to work."""

    def __init__(self, app: App) -> None:
        self._app = app
        ClickGuard(app)
        document.bind("click", self._click)
        document.bind("keydown", self._key)
        for event, listener in listeners.LISTENERS:
            self._subscribe(event, listener)

    def listen_to_browser(self) -> None:
        """Listen to the events whose handlers need an open puzzle."""
        app = self._app
        window.bind("online", lambda _: app.events.emit(events.ONLINE))
        window.bind("beforeprint", lambda _: listeners.fill_print_sheet(app))
        window.matchMedia("print").addEventListener("change", lambda _: listeners.fill_print_sheet(app))
        document.bind("dragover", _allow_drop)
        document.bind("drop", self._drop)
        document.bind("paste", self._paste)
        dom.element("entry").bind("keydown", self._entry_key)
        dom.element("file").bind("change", lambda event: self._open_first(event.target.files))

    def _subscribe(self, event: str, listener: Callable[[App], None]) -> None:
        self._app.events.on(event, lambda: listener(self._app))

    def _click(self, event: Any) -> None:
        if dom.closest(event.target, "#menu-dialog .menu-items > :not([data-stays])") is not None:
            dom.element("menu-dialog").close()
        button = dom.closest(event.target, "[data-action]")
        if button is None or button.getAttribute("aria-disabled") == "true" or not self._app.state.is_ready:
            return
        event.preventDefault()
        name = button.getAttribute("data-action")
        action = next(action for action in actions.ACTIONS if action.name == name)
        self._run(action, button.getAttribute("data-arg") or "")

    def _run(self, action: actions.Action, argument: str) -> None:
        if action.needs:
            self._app.on_demand.use(action.needs, lambda: action.run(self._app, argument))
        else:
            action.run(self._app, argument)

    def _key(self, event: Any) -> None:
        # A browser's autofill sends key events that have no key.
        if not isinstance(getattr(event, "key", None), str) or not self._app.state.is_ready:
            return
        name = key_name(event.key, event.code, event.ctrlKey or event.metaKey, event.shiftKey, event.altKey)
        if not _belongs_to_focus(name, event.target) and self._use_key(name):
            event.preventDefault()

    def _use_key(self, name: str) -> bool:
        """Offer the key to the open panel, then to the tab, and last to the actions."""
        state, handlers = self._app.state, self._app.key_handlers
        for place in (state.panel if state.tab == PLAY else "", state.tab):
            if place in handlers and handlers[place](name):
                return True
        for action in actions.ACTIONS:
            if name in action.keys and action.tab in ("", state.tab):
                self._run(action, "")
                return True
        return False

    def _entry_key(self, event: Any) -> None:
        if event.key == "Enter" and not event.shiftKey and not event.isComposing:
            event.preventDefault()
            self._run(next(action for action in actions.ACTIONS if action.name == "enter"), "")

    def _drop(self, event: Any) -> None:
        if _carries_file(event):
            event.preventDefault()
            self._open_first(event.dataTransfer.files)

    def _paste(self, event: Any) -> None:
        """A spreadsheet copies its cells both as a picture and as text, and then the text is meant."""
        files, text = event.clipboardData.files, event.clipboardData.getData("text/plain").strip()
        if files.length and _is_picture(files.item(0)) and "\n" not in text and "\t" not in text:
            event.preventDefault()
            self._open_first(files)

    def _open_first(self, file_list: Any) -> None:
        if not file_list.length:
            return
        app, file = self._app, file_list.item(0)
        if _is_picture(file):
            app.on_demand.use("picture", lambda: app.run(loaders.picture_dialog(app).open(file)))
        else:
            app.on_demand.use("open_puzzle", lambda: app.run(loaders.entry_box(app).open_file(file)))


def _is_picture(file: Any) -> bool:
    """A PDF counts, so that its refusal can suggest a screenshot. Some systems give HEIC no type."""
    return bool(file.type.startswith("image/") or file.name.lower().endswith((".heic", ".heif", ".pdf")))


def _carries_file(event: Any) -> bool:
    return "Files" in list(event.dataTransfer.types)


def _allow_drop(event: Any) -> None:
    if _carries_file(event):
        event.preventDefault()


def _belongs_to_focus(name: str, target: Any) -> bool:
    """Whether the focused control needs this key for itself, as a text box needs letters."""
    if dom.select("dialog[open]"):
        return True
    if dom.closest(target, 'input[type="range"]') is not None:
        return name.startswith(("Arrow", "Page", "Home", "End"))
    if dom.closest(target, "input, textarea, select") is not None:
        return name != "Escape"
    return name in ("Space", "Enter") and dom.closest(target, "button, a, summary") is not None
