"""The registry of what the page can do, a line for each thing.

A target is "module:function" within this package. Its module is imported when it is first needed.
The function takes the app and one string, and may be a coroutine.
"""

from __future__ import annotations


class Action:
    """Run by a click on `[data-action=NAME]` with its `data-arg`, or by one of `keys` while `tab` is open.

    An action with keys and a label is in the list of keys. `tab=""` means every tab.
    """

    def __init__(self, name: str, target: str, keys: str = "", label: str = "", tab: str = "play") -> None:
        self.name = name
        self.target = target
        self.keys = keys.split()
        self.label = label
        self.tab = tab


ACTIONS = (
    Action("undo", "play.commands:undo", "Ctrl+Z U", "Undo"),
    Action("redo", "play.commands:redo", "Ctrl+Y Ctrl+Shift+Z R", "Redo"),
    Action("restart", "play.commands:restart", "Shift+R", "Restart"),
    Action("trial", "play.commands:trial", "T", "Start a trial, or keep it"),
    Action("discard", "play.commands:discard", "D", "Discard the trial"),
    Action("pen", "play.commands:pen"),
    Action("assist", "play.commands:assist", "A", "Next assist mode"),
    Action("timer", "play.commands:timer"),
    Action("zoom-in", "play.commands:zoom_in", "+ =", "Zoom in"),
    Action("zoom-out", "play.commands:zoom_out", "-", "Zoom out"),
    Action("next", "play.commands:next_puzzle", "N", "Next unsolved puzzle"),
    Action("enter", "entry:enter"),
    Action("enter-as", "entry:enter_as"),
    Action("choose-file", "entry:choose_file"),
    Action("share", "sharing:share_game", "S", "Share and export"),
    Action("share-format", "sharing:choose_format"),
    Action("share-progress", "sharing:toggle_progress"),
    Action("share-copy", "sharing:copy"),
    Action("share-download", "sharing:download"),
    Action("print", "printing:print_sheet"),
    Action("filter", "tabs.puzzles:set_filter"),
    Action("catalogue-page", "tabs.puzzles:turn_page"),
    Action("kind", "navigation:switch_kind"),
    Action("theme", "chrome:next_theme"),
    Action("close-panel", "chrome:close_panel", "Escape"),
    Action("keys", "chrome:show_keys", "?", "This list", tab=""),
)

TABS = {
    "rules": "tabs.rules:show",
    "puzzles": "tabs.puzzles:show",
    "about": "",
}
"""`#/NAME[/KIND][/REST]` shows `#tab-NAME` with a game of that kind, and calls the target with REST."""

LISTENERS = (
    ("solved", "play.verifying:submit"),
    ("started", "play.verifying:send_waiting"),
    ("started", "offline:prepare"),
    ("online", "play.verifying:send_waiting"),
    ("loaded", "play.commands:learn_codes"),
)
"""(event, target). The events are "started", "online", "tab", "loaded", "moved", "solved" and "verified"."""
