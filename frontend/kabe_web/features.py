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
    Action("hint", "teach.hints:first_choice", "H", "A hint, or its next stage"),
    Action("hint-second", "teach.hints:second_choice", "Shift+H", "The hint's second button"),
    Action("check", "teach.hints:check", "C", "Am I right so far?"),
    Action("solution", "teach.hints:show_solution"),
    Action("explain", "teach.walkthrough:toggle", "W", "Open or close the walkthrough"),
    Action("walk", "teach.walkthrough:do"),
    Action("rate", "difficulty.rating:open_dialog"),
    Action("rate-level", "difficulty.rating:choose_level"),
    Action("rate-send", "difficulty.rating:send"),
    Action("month", "daily.archive:turn_month"),
    Action("new", "ordering.dialog:open_dialog", "G", "Generate a new puzzle"),
    Action("new-choice", "ordering.dialog:choose"),
    Action("new-make", "ordering.dialog:make"),
    Action("new-cancel", "ordering.dialog:cancel"),
    Action("edit", "editor.desk:edit_puzzle", "E", "Open this puzzle in the editor"),
    Action("draft", "editor.desk:do"),
    Action("draft-key", "editor.desk:press_key"),
    Action("draft-layer", "editor.desk:choose_layer"),
    Action("draft-size", "editor.desk:resize"),
    Action("draft-open", "editor.desk:open_draft"),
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
    "make": "editor.desk:show",
    "about": "",
}
"""`#/NAME[/KIND][/REST]` shows `#tab-NAME` with a game of that kind, and calls the target with REST."""

LISTENERS = (
    ("solved", "play.verifying:submit"),
    ("started", "play.verifying:send_waiting"),
    ("started", "offline:prepare"),
    ("online", "play.verifying:send_waiting"),
    ("loaded", "play.commands:learn_codes"),
    ("loaded", "teach.arrivals:open_demo"),
    ("tab", "teach.arrivals:fill_tab"),
    ("loaded", "difficulty.scale:show"),
    ("online", "difficulty.scale:show"),
    ("verified", "difficulty.scale:show"),
    ("moved", "difficulty.scale:offer_rating"),
    ("tab", "daily.streaks:show"),
    ("solved", "daily.streaks:note_solve"),
)
"""(event, target). The events are "started", "online", "tab", "loaded", "moved", "solved" and "verified"."""
