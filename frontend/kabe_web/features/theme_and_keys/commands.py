"""Changing the theme, and opening the list of controls."""

from __future__ import annotations

from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.text.message import Message
    from kabe_web.app import App


class ThemeAndKeys:
    """What the Menu, Theme and Controls buttons do."""

    def __init__(self, app: App) -> None:
        self._app = app

    def open_menu(self) -> None:
        dom.element("menu-dialog").showModal()

    def next_theme(self) -> None:
        self._app.settings.choose("theme")
        self._app.game.dashboard.show_settings()

    def list_keys(self, actions: list[tuple[list[str], Message]]) -> None:
        """Open the dialog, with a row for the keys and the label of each of these actions."""
        dom.element("key-list").innerHTML = "".join([_row(keys, label) for keys, label in actions])
        dom.element("keys-dialog").showModal()


def _row(keys: list[str], label: Message) -> str:
    shown = " ".join([f"<kbd>{dom.escape(key)}</kbd>" for key in keys])
    return f"<dt>{shown}</dt><dd>{dom.escape(label)}</dd>"
