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
    Action("undo", "features.play.commands:undo", "Ctrl+Z U", "Undo"),
    Action("redo", "features.play.commands:redo", "Ctrl+Y Ctrl+Shift+Z R", "Redo"),
    Action("restart", "features.play.commands:restart", "Shift+R", "Restart"),
    Action("trial", "features.play.commands:trial", "T", "Start a trial, or keep it"),
    Action("discard", "features.play.commands:discard", "D", "Discard the trial"),
    Action("pen", "features.play.commands:pen"),
    Action("assist", "features.play.commands:assist", "A", "Next assist mode"),
    Action("timer", "features.play.commands:timer"),
    Action("zoom-in", "features.play.commands:zoom_in", "+ =", "Zoom in"),
    Action("zoom-out", "features.play.commands:zoom_out", "-", "Zoom out"),
    Action("next", "features.play.commands:next_puzzle", "N", "Next unsolved puzzle"),
    Action("hint", "features.hints.panel:first_choice", "H", "A hint, or its next stage"),
    Action("hint-second", "features.hints.panel:second_choice", "Shift+H", "The hint's second button"),
    Action("check", "features.hints.panel:check", "C", "Am I right so far?"),
    Action("solution", "features.hints.panel:show_solution"),
    Action("explain", "features.walkthrough.panel:toggle", "W", "Open or close the walkthrough"),
    Action("walk", "features.walkthrough.panel:do"),
    Action("rate", "features.difficulty.rating_dialog:open_dialog"),
    Action("rate-level", "features.difficulty.rating_dialog:choose_level"),
    Action("rate-send", "features.difficulty.rating_dialog:send"),
    Action("month", "features.daily.archive:turn_month"),
    Action("new", "features.new_puzzle.dialog:open_dialog", "G", "Generate a new puzzle"),
    Action("new-choice", "features.new_puzzle.dialog:choose"),
    Action("new-make", "features.new_puzzle.dialog:make"),
    Action("new-cancel", "features.new_puzzle.dialog:cancel"),
    Action("edit", "features.editor.controller:edit_puzzle", "E", "Open this puzzle in the editor"),
    Action("draft", "features.editor.controller:do"),
    Action("draft-key", "features.editor.controller:press_key"),
    Action("draft-layer", "features.editor.controller:choose_layer"),
    Action("draft-size", "features.editor.controller:resize"),
    Action("draft-open", "features.editor.controller:open_draft"),
    Action("enter", "features.open_puzzle.entry_box:enter"),
    Action("enter-as", "features.open_puzzle.entry_box:enter_as"),
    Action("choose-file", "features.open_puzzle.entry_box:choose_file"),
    Action("share", "features.sharing.dialog:share_game", "S", "Share and export"),
    Action("share-format", "features.sharing.dialog:choose_format"),
    Action("share-progress", "features.sharing.dialog:toggle_progress"),
    Action("share-copy", "features.sharing.dialog:copy"),
    Action("share-download", "features.sharing.dialog:download"),
    Action("print", "features.printing.sheet:print_sheet"),
    Action("filter", "features.browse.catalogue_list:set_filter"),
    Action("catalogue-page", "features.browse.catalogue_list:turn_page"),
    Action("kind", "router:switch_kind"),
    Action("theme", "features.theme_and_keys.commands:next_theme"),
    Action("close-panel", "features.theme_and_keys.commands:close_panel", "Escape"),
    Action("keys", "features.theme_and_keys.commands:show_keys", "?", "This list", tab=""),
)

TABS = {
    "rules": "features.rules.examples:show",
    "puzzles": "features.browse.catalogue_list:show",
    "make": "features.editor.controller:show",
    "about": "",
}
"""`#/NAME[/KIND][/REST]` shows `#tab-NAME` with a game of that kind, and calls the target with REST."""

LISTENERS = (
    ("solved", "features.verification.outbox:submit"),
    ("started", "features.verification.outbox:send_waiting"),
    ("started", "features.offline.prepare:prepare"),
    ("online", "features.verification.outbox:send_waiting"),
    ("loaded", "features.play.commands:learn_codes"),
    ("loaded", "features.walkthrough.on_open:open_demo"),
    ("tab", "features.walkthrough.on_open:fill_tab"),
    ("loaded", "features.difficulty.scale:show"),
    ("online", "features.difficulty.scale:show"),
    ("verified", "features.difficulty.scale:show"),
    ("moved", "features.difficulty.scale:offer_rating"),
    ("tab", "features.daily.streak_record:show"),
    ("solved", "features.daily.streak_record:note_solve"),
)
"""(event, target). The events are "started", "online", "tab", "loaded", "moved", "solved" and "verified"."""
