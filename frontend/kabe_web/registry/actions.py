"""Every button and key of the page."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.model.addresses import PLAY
from kabe_web.registry import loaders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_web.app import App


class Action:
    """Something that the player does with a button or a key.

    A click on `[data-action=NAME]` calls `run` with the app and the button's `data-arg`. One of `keys` calls
    it with '', if `tab` is open or is ''. An action with a label appears in the list of controls.
    """

    def __init__(
        self,
        name: str,
        run: Callable[[App, str], None],
        keys: str = "",
        label: Message | None = None,
        tab: str = PLAY,
        needs: str = "",
    ) -> None:
        self.name = name
        self.run = run
        self.keys = keys.split()
        self.label = label
        self.tab = tab
        self.needs = needs
        """The feature that must be fetched first, if the action is a way into one."""


def _choose_file(source: str) -> None:
    """Ask for any file, for a "picture", or for one from the "camera".

    Browsers show the file dialog only at once after a click, so this cannot wait for the feature.
    """
    from kabe_web.platform import dom

    dom.element("file").setAttribute("accept", "image/*" if source else "")
    dom.element("file").toggleAttribute("capture", source == "camera")
    dom.element("file").value = ""  # Otherwise, choosing the same file again would go unnoticed.
    dom.element("file").click()


def _list_keys(app: App, _: str) -> None:
    usable = [action for action in ACTIONS if action.tab in ("", PLAY, app.state.tab)]
    loaders.theme_and_keys(app).list_keys([(action.keys, action.label) for action in usable if action.label])


def _change_language(app: App, language: str) -> None:
    from kabe_web.features.theme_and_keys.language import change_language

    change_language(app.storage, language)


def _switch_kind(app: App, kind: str) -> None:
    from kabe_web.router import switch_kind

    switch_kind(app, kind)


ACTIONS = (
    Action("undo", lambda app, _: loaders.play(app).undo(), "Ctrl+Z U", Message("page.registry.undo")),
    Action(
        "redo",
        lambda app, _: loaders.play(app).redo(),
        "Ctrl+Y Ctrl+Shift+Z R",
        Message("page.registry.redo"),
    ),
    Action(
        "restart", lambda app, _: loaders.play(app).restart(), "Shift+R", Message("page.registry.restart")
    ),
    Action("trial", lambda app, _: loaders.play(app).toggle_trial(), "T", Message("page.registry.trial")),
    Action(
        "discard", lambda app, _: loaders.play(app).discard_trial(), "D", Message("page.registry.discard")
    ),
    Action("pen", lambda app, number: loaders.play(app).choose_pen(int(number))),
    Action(
        "assist",
        lambda app, mode: loaders.play(app).choose_assist(mode),
        "A",
        Message("page.registry.assist"),
    ),
    Action("timer", lambda app, _: loaders.play(app).toggle_timer()),
    Action("zoom-in", lambda app, _: app.game.surface.zoom_in(), "+ =", Message("page.registry.zoom-in")),
    Action("zoom-out", lambda app, _: app.game.surface.zoom_out(), "-", Message("page.registry.zoom-out")),
    Action("next", lambda app, _: loaders.play(app).go_to_next(), "N", Message("page.registry.next")),
    Action(
        "hint", lambda app, _: loaders.hints(app).choose(0), "H", Message("page.registry.hint"), needs="hints"
    ),
    Action(
        "hint-second",
        lambda app, _: loaders.hints(app).choose(1),
        "Shift+H",
        Message("page.registry.second"),
        needs="hints",
    ),
    Action("hint-up", lambda app, _: loaders.hints(app).do("up")),
    Action("hint-case", lambda app, place: loaders.hints(app).follow_case(int(place))),
    Action(
        "check",
        lambda app, _: loaders.hints(app).do("check"),
        "C",
        Message("page.registry.check"),
        needs="hints",
    ),
    Action("solution", lambda app, _: loaders.hints(app).do("solution"), needs="hints"),
    Action(
        "explain",
        lambda app, _: loaders.walkthrough(app).toggle(),
        "W",
        Message("page.registry.explain"),
        needs="walkthrough",
    ),
    Action("walk-case", lambda app, place: loaders.walkthrough(app).follow_case(int(place))),
    Action("walk", lambda app, verb: loaders.walkthrough(app).do(verb)),
    Action(
        "review",
        lambda app, verb: loaders.review(app).do(verb),
        "V",
        Message("page.registry.review"),
        needs="review",
    ),
    Action("review-case", lambda app, place: loaders.review(app).follow_case(int(place))),
    Action("rate", lambda app, _: loaders.rating(app).open()),
    Action("rate-level", lambda app, level: loaders.rating(app).choose_level(level)),
    Action("rate-send", lambda app, _: app.run(loaders.rating(app).send())),
    Action("result", lambda app, _: loaders.finish(app).open()),
    Action("rate-now", lambda app, level: app.run(loaders.finish(app).rate(level))),
    Action("share-result", lambda app, _: app.run(loaders.finish(app).share())),
    Action("skip-introductions", lambda app, _: loaders.home(app).skip_introductions()),
    Action("continue-all", lambda app, _: app.run(loaders.continue_list(app).show_all())),
    Action("put-away", lambda app, name: app.run(loaders.continue_list(app).put_away(name))),
    Action("data-export", lambda app, _: loaders.transfer(app).export()),
    Action("data-import", lambda app, _: loaders.transfer(app).choose_file()),
    Action("lesson", lambda app, command: loaders.lesson(app).screen.do(command)),
    Action("practice", lambda app, command: loaders.practice(app).screen.do(command)),
    Action("month", lambda app, step: loaders.archive(app).turn_month(int(step))),
    Action(
        "new",
        lambda app, _: loaders.new_puzzle(app).open(),
        "G",
        Message("page.registry.new"),
        needs="new_puzzle",
    ),
    Action("new-choice", lambda app, choice: loaders.new_puzzle(app).choose(choice)),
    Action("new-make", lambda app, _: app.run(loaders.new_puzzle(app).generate())),
    Action("new-cancel", lambda app, _: loaders.new_puzzle(app).cancel()),
    Action(
        "edit",
        lambda app, _: loaders.editor(app).edit_open_puzzle(),
        "E",
        Message("page.registry.edit"),
        needs="editor",
    ),
    Action("draft", lambda app, verb: loaders.editor(app).do(verb)),
    Action("draft-key", lambda app, name: loaders.editor(app).press_keypad(name)),
    Action("draft-layer", lambda app, layer: loaders.editor(app).choose_layer(int(layer))),
    Action("draft-size", lambda app, change: loaders.editor(app).resize(*map(int, change.split()))),
    Action("draft-open", lambda app, name: loaders.editor(app).open_draft(name)),
    Action("draft-viewer", lambda app, command: loaders.draft_viewer(app).do(command)),
    Action("repair-symmetry", lambda app, name: loaders.repair(app).keep_symmetry(name)),
    Action("repair-choose", lambda app, index: loaders.repair(app).choose(int(index))),
    Action("enter", lambda app, _: app.run(loaders.entry_box(app).open_text()), needs="open_puzzle"),
    Action("choose-file", lambda _, source: _choose_file(source)),
    Action("picture", lambda app, verb: loaders.picture_dialog(app).do(verb)),
    Action("picture-key", lambda app, name: loaders.picture_dialog(app).press_keypad(name)),
    Action("picture-kind", lambda app, kind: loaders.picture_dialog(app).choose_kind(kind)),
    Action(
        "share",
        lambda app, _: loaders.sharing(app).open_on_game(),
        "S",
        Message("page.registry.share"),
        needs="sharing",
    ),
    Action("share-format", lambda app, name: loaders.sharing(app).choose_format(name)),
    Action("share-progress", lambda app, _: loaders.sharing(app).toggle_progress()),
    Action("share-copy", lambda app, _: app.run(loaders.sharing(app).copy())),
    Action("share-download", lambda app, _: app.run(loaders.sharing(app).download())),
    Action("print", lambda app, _: loaders.sheet(app).print()),
    Action("print-several", lambda app, _: loaders.chooser(app).toggle(), needs="print_several"),
    Action("print-chosen", lambda app, _: app.run(loaders.chooser(app).print())),
    Action("filter", lambda app, choice: app.run(loaders.catalogue_list(app).set_filter(choice))),
    Action(
        "catalogue-page", lambda app, number: app.run(loaders.catalogue_list(app).turn_to_page(int(number)))
    ),
    Action("kind", _switch_kind),
    Action("menu", lambda app, _: loaders.theme_and_keys(app).open_menu()),
    Action("theme", lambda app, _: loaders.theme_and_keys(app).next_theme()),
    Action("language", _change_language),
    Action("close-panel", lambda app, _: app.panels.dismiss(), "Escape"),
    Action("keys", _list_keys, "?", Message("page.registry.keys"), tab=""),
)
