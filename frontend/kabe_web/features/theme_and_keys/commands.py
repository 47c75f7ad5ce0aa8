"""What every tab shares: the theme, and the list of keys."""

from __future__ import annotations

from kabe_web import registry as features
from kabe_web import settings
from kabe_web.game import dashboard
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


def next_theme(_app: App, _: str) -> None:
    settings.choose("theme")
    dashboard.show_settings()


def close_panel(app: App, _: str) -> None:
    app.close_panel()


def show_keys(app: App, _: str) -> None:
    tabs = ("", "play", app.tab)
    actions = [action for action in features.ACTIONS if action.label and action.tab in tabs]
    dom.element("key-list").innerHTML = "".join([_row(action) for action in actions if action.keys])
    dom.element("keys-dialog").showModal()


def _row(action: features.Action) -> str:
    keys = " ".join([f"<kbd>{dom.escape(key)}</kbd>" for key in action.keys])
    return f"<dt>{keys}</dt><dd>{dom.escape(action.label)}</dd>"
