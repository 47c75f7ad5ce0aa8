"""Everything that the page can do, with a line for each action, tab and listener.

Each feature is imported inside a function, so that Brython runs its modules only when it is first used.
They are ordinary imports, which mypy and import-linter check.
"""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web import events
from kabe_web.model.addresses import HOME, INTRO, MAKE, PLAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from kabe_web.app import App
    from kabe_web.features.browse.catalogue_list import CatalogueList
    from kabe_web.features.course.learn_tab import LearnTab
    from kabe_web.features.course.lesson_tab import LessonTab
    from kabe_web.features.daily.archive import DailyArchive
    from kabe_web.features.daily.streak_record import StreakRecord
    from kabe_web.features.difficulty.rating_dialog import RatingDialog
    from kabe_web.features.difficulty.scale import DifficultyScale
    from kabe_web.features.editor.controller import EditorController
    from kabe_web.features.editor.repair_dialog import RepairDialog
    from kabe_web.features.editor.viewer import Viewer
    from kabe_web.features.finish.panel import FinishPanel
    from kabe_web.features.hints.panel import HintPanel
    from kabe_web.features.home.continue_list import ContinueList
    from kabe_web.features.home.tab import HomeTab
    from kabe_web.features.introduction.tab import IntroductionTab
    from kabe_web.features.new_puzzle.dialog import NewPuzzleDialog
    from kabe_web.features.open_puzzle.entry_box import EntryBox
    from kabe_web.features.picture.dialog import PictureDialog
    from kabe_web.features.play.commands import PlayCommands
    from kabe_web.features.practice.tab import PracticeTab
    from kabe_web.features.print_several.chooser import Chooser
    from kabe_web.features.printing.sheet import PrintSheet
    from kabe_web.features.record.transfer import DataTransfer
    from kabe_web.features.review.panel import ReviewPanel
    from kabe_web.features.sharing.dialog import ShareDialog
    from kabe_web.features.theme_and_keys.commands import ThemeAndKeys
    from kabe_web.features.verification.outbox import Outbox
    from kabe_web.features.walkthrough.panel import WalkthroughPanel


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


def _play(app: App) -> PlayCommands:
    from kabe_web.features.play.commands import PlayCommands

    return app.feature(PlayCommands)


def _hints(app: App) -> HintPanel:
    from kabe_web.features.hints.panel import HintPanel

    return app.feature(HintPanel)


def _walkthrough(app: App) -> WalkthroughPanel:
    from kabe_web.features.walkthrough.panel import WalkthroughPanel

    return app.feature(WalkthroughPanel)


def _scale(app: App) -> DifficultyScale:
    from kabe_web.features.difficulty.scale import DifficultyScale

    return app.feature(DifficultyScale)


def _rating(app: App) -> RatingDialog:
    from kabe_web.features.difficulty.rating_dialog import RatingDialog

    return app.feature(RatingDialog)


def _streak(app: App) -> StreakRecord:
    from kabe_web.features.daily.streak_record import StreakRecord

    return app.feature(StreakRecord)


def _archive(app: App) -> DailyArchive:
    from kabe_web.features.daily.archive import DailyArchive

    return app.feature(DailyArchive)


def _catalogue_list(app: App) -> CatalogueList:
    from kabe_web.features.browse.catalogue_list import CatalogueList

    return app.feature(CatalogueList)


def _home(app: App) -> HomeTab:
    from kabe_web.features.home.tab import HomeTab

    return app.feature(HomeTab)


def _continue_list(app: App) -> ContinueList:
    from kabe_web.features.home.continue_list import ContinueList

    return app.feature(ContinueList)


def _introduction(app: App) -> IntroductionTab:
    from kabe_web.features.introduction.tab import IntroductionTab

    return app.feature(IntroductionTab)


def _finish(app: App) -> FinishPanel:
    from kabe_web.features.finish.panel import FinishPanel

    return app.feature(FinishPanel)


def _transfer(app: App) -> DataTransfer:
    from kabe_web.features.record.transfer import DataTransfer

    return app.feature(DataTransfer)


def _new_puzzle(app: App) -> NewPuzzleDialog:
    from kabe_web.features.new_puzzle.dialog import NewPuzzleDialog

    return app.feature(NewPuzzleDialog)


def _editor(app: App) -> EditorController:
    from kabe_web.features.editor.controller import EditorController

    return app.feature(EditorController)


def _draft_viewer(app: App) -> Viewer:
    from kabe_web.features.editor.viewer import Viewer

    return app.feature(Viewer)


def _repair(app: App) -> RepairDialog:
    from kabe_web.features.editor.repair_dialog import RepairDialog

    return app.feature(RepairDialog)


def entry_box(app: App) -> EntryBox:
    from kabe_web.features.open_puzzle.entry_box import EntryBox

    return app.feature(EntryBox)


def picture_dialog(app: App) -> PictureDialog:
    from kabe_web.features.picture.dialog import PictureDialog

    return app.feature(PictureDialog)


def _choose_file(source: str) -> None:
    """Ask for any file, for a "picture", or for one from the "camera".

    Browsers show the file dialog only at once after a click, so this cannot wait for the feature.
    """
    from kabe_web.platform import dom

    dom.element("file").setAttribute("accept", "image/*" if source else "")
    dom.element("file").toggleAttribute("capture", source == "camera")
    dom.element("file").value = ""  # Otherwise, choosing the same file again would go unnoticed.
    dom.element("file").click()


def _sharing(app: App) -> ShareDialog:
    from kabe_web.features.sharing.dialog import ShareDialog

    return app.feature(ShareDialog)


def _review(app: App) -> ReviewPanel:
    from kabe_web.features.review.panel import ReviewPanel

    return app.feature(ReviewPanel)


def _chooser(app: App) -> Chooser:
    from kabe_web.features.print_several.chooser import Chooser

    return app.feature(Chooser)


def _sheet(app: App) -> PrintSheet:
    from kabe_web.features.printing.sheet import PrintSheet

    return app.feature(PrintSheet)


def _outbox(app: App) -> Outbox:
    from kabe_web.features.verification.outbox import Outbox

    return app.feature(Outbox)


def _theme_and_keys(app: App) -> ThemeAndKeys:
    from kabe_web.features.theme_and_keys.commands import ThemeAndKeys

    return app.feature(ThemeAndKeys)


def fill_print_sheet(app: App) -> None:
    if app.state.tab == MAKE:
        _editor(app).fill_sheet(_sheet(app))
    else:
        _sheet(app).fill_with_game()


def _list_keys(app: App, _: str) -> None:
    usable = [action for action in ACTIONS if action.tab in ("", PLAY, app.state.tab)]
    _theme_and_keys(app).list_keys([(action.keys, action.label) for action in usable if action.label])


def _change_language(app: App, language: str) -> None:
    from kabe_web.features.theme_and_keys.language import change_language

    change_language(app.storage, language)


def _switch_kind(app: App, kind: str) -> None:
    from kabe_web.router import switch_kind

    switch_kind(app, kind)


def _fill_rules_tab(app: App) -> None:
    from kabe_web.features.rules.examples import draw_examples
    from kabe_web.features.rules.technique_guide import show_guide

    draw_examples()
    app.run(show_guide(app.state.kind))


def _fill_puzzles_tab(app: App) -> None:
    from kabe_web.features.browse.descriptor_help import explain_descriptor

    explain_descriptor(app.session.puzzle)
    app.run(_catalogue_list(app).show())
    app.on_demand.use("walkthrough", lambda: _list_demos(app))


def _list_demos(app: App) -> None:
    from kabe_web.features.walkthrough.demos import list_demos

    app.run(list_demos(app))


def _learn(app: App) -> LearnTab:
    from kabe_web.features.course.learn_tab import LearnTab

    return app.feature(LearnTab)


def _lesson(app: App) -> LessonTab:
    from kabe_web.features.course.lesson_tab import LessonTab

    return app.feature(LessonTab)


def _practice(app: App) -> PracticeTab:
    from kabe_web.features.practice.tab import PracticeTab

    return app.feature(PracticeTab)


def _link_to_course(app: App) -> None:
    def link() -> None:
        from kabe_web.features.progress.links import CourseLinks

        app.feature(CourseLinks)

    if app.state.tab == HOME or app.session.address in app.storage.text_of(f"kept:course:{app.state.kind}"):
        app.on_demand.use("progress", link)


def _fill_record_tab(app: App) -> None:
    from kabe_web.features.record.tab import show_record

    app.run(show_record(app))
    app.run(_archive(app).show())


def _offer_result(app: App) -> None:
    from kabe_web.features.finish.result_button import offer_result

    offer_result(app.session)


def _prepare_offline(app: App) -> None:
    from kabe_web.features.offline.prepare import prepare_offline

    def keep_steps() -> None:
        from kabe_web.features.stored_steps.keeper import StepKeeper

        app.feature(StepKeeper)

    app.run(prepare_offline(app, keep_steps))


def _resume_order(app: App) -> None:
    if app.storage.text_of("job"):
        app.on_demand.use("new_puzzle", lambda: app.run(_new_puzzle(app).resume()))


def _explain_demo(app: App) -> None:
    from kabe_web.features.play.on_open import opens_with_walkthrough

    if app.state.tab == PLAY and not app.state.panel and opens_with_walkthrough(app.session):
        app.on_demand.use("walkthrough", lambda: _walkthrough(app).open_demo())


ACTIONS = (
    Action("undo", lambda app, _: _play(app).undo(), "Ctrl+Z U", Message("page.registry.undo")),
    Action("redo", lambda app, _: _play(app).redo(), "Ctrl+Y Ctrl+Shift+Z R", Message("page.registry.redo")),
    Action("restart", lambda app, _: _play(app).restart(), "Shift+R", Message("page.registry.restart")),
    Action("trial", lambda app, _: _play(app).toggle_trial(), "T", Message("page.registry.trial")),
    Action("discard", lambda app, _: _play(app).discard_trial(), "D", Message("page.registry.discard")),
    Action("pen", lambda app, number: _play(app).choose_pen(int(number))),
    Action("assist", lambda app, mode: _play(app).choose_assist(mode), "A", Message("page.registry.assist")),
    Action("timer", lambda app, _: _play(app).toggle_timer()),
    Action("zoom-in", lambda app, _: app.game.surface.zoom_in(), "+ =", Message("page.registry.zoom-in")),
    Action("zoom-out", lambda app, _: app.game.surface.zoom_out(), "-", Message("page.registry.zoom-out")),
    Action("next", lambda app, _: _play(app).go_to_next(), "N", Message("page.registry.next")),
    Action("hint", lambda app, _: _hints(app).choose(0), "H", Message("page.registry.hint"), needs="hints"),
    Action(
        "hint-second",
        lambda app, _: _hints(app).choose(1),
        "Shift+H",
        Message("page.registry.second"),
        needs="hints",
    ),
    Action("hint-up", lambda app, _: _hints(app).do("up")),
    Action("hint-case", lambda app, place: _hints(app).follow_case(int(place))),
    Action(
        "check", lambda app, _: _hints(app).do("check"), "C", Message("page.registry.check"), needs="hints"
    ),
    Action("solution", lambda app, _: _hints(app).do("solution"), needs="hints"),
    Action(
        "explain",
        lambda app, _: _walkthrough(app).toggle(),
        "W",
        Message("page.registry.explain"),
        needs="walkthrough",
    ),
    Action("walk-case", lambda app, place: _walkthrough(app).follow_case(int(place))),
    Action("walk", lambda app, verb: _walkthrough(app).do(verb)),
    Action(
        "review",
        lambda app, verb: _review(app).do(verb),
        "V",
        Message("page.registry.review"),
        needs="review",
    ),
    Action("review-case", lambda app, place: _review(app).follow_case(int(place))),
    Action("rate", lambda app, _: _rating(app).open()),
    Action("rate-level", lambda app, level: _rating(app).choose_level(level)),
    Action("rate-send", lambda app, _: app.run(_rating(app).send())),
    Action("result", lambda app, _: _finish(app).open()),
    Action("rate-now", lambda app, level: app.run(_finish(app).rate(level))),
    Action("share-result", lambda app, _: app.run(_finish(app).share())),
    Action("skip-introductions", lambda app, _: _home(app).skip_introductions()),
    Action("continue-all", lambda app, _: app.run(_continue_list(app).show_all())),
    Action("put-away", lambda app, name: app.run(_continue_list(app).put_away(name))),
    Action("data-export", lambda app, _: _transfer(app).export()),
    Action("data-import", lambda app, _: _transfer(app).choose_file()),
    Action("lesson", lambda app, command: _lesson(app).screen.do(command)),
    Action("practice", lambda app, command: _practice(app).screen.do(command)),
    Action("month", lambda app, step: _archive(app).turn_month(int(step))),
    Action(
        "new", lambda app, _: _new_puzzle(app).open(), "G", Message("page.registry.new"), needs="new_puzzle"
    ),
    Action("new-choice", lambda app, choice: _new_puzzle(app).choose(choice)),
    Action("new-make", lambda app, _: app.run(_new_puzzle(app).generate())),
    Action("new-cancel", lambda app, _: _new_puzzle(app).cancel()),
    Action(
        "edit",
        lambda app, _: _editor(app).edit_open_puzzle(),
        "E",
        Message("page.registry.edit"),
        needs="editor",
    ),
    Action("draft", lambda app, verb: _editor(app).do(verb)),
    Action("draft-key", lambda app, name: _editor(app).press_keypad(name)),
    Action("draft-layer", lambda app, layer: _editor(app).choose_layer(int(layer))),
    Action("draft-size", lambda app, change: _editor(app).resize(*map(int, change.split()))),
    Action("draft-open", lambda app, name: _editor(app).open_draft(name)),
    Action("draft-viewer", lambda app, command: _draft_viewer(app).do(command)),
    Action("repair-symmetry", lambda app, name: _repair(app).keep_symmetry(name)),
    Action("repair-choose", lambda app, index: _repair(app).choose(int(index))),
    Action("enter", lambda app, _: app.run(entry_box(app).open_text()), needs="open_puzzle"),
    Action("choose-file", lambda _, source: _choose_file(source)),
    Action("picture", lambda app, verb: picture_dialog(app).do(verb)),
    Action("picture-key", lambda app, name: picture_dialog(app).press_keypad(name)),
    Action("picture-kind", lambda app, kind: picture_dialog(app).choose_kind(kind)),
    Action(
        "share",
        lambda app, _: _sharing(app).open_on_game(),
        "S",
        Message("page.registry.share"),
        needs="sharing",
    ),
    Action("share-format", lambda app, name: _sharing(app).choose_format(name)),
    Action("share-progress", lambda app, _: _sharing(app).toggle_progress()),
    Action("share-copy", lambda app, _: app.run(_sharing(app).copy())),
    Action("share-download", lambda app, _: app.run(_sharing(app).download())),
    Action("print", lambda app, _: _sheet(app).print()),
    Action("print-several", lambda app, _: _chooser(app).toggle(), needs="print_several"),
    Action("print-chosen", lambda app, _: app.run(_chooser(app).print())),
    Action("filter", lambda app, choice: app.run(_catalogue_list(app).set_filter(choice))),
    Action("catalogue-page", lambda app, number: app.run(_catalogue_list(app).turn_to_page(int(number)))),
    Action("kind", _switch_kind),
    Action("menu", lambda app, _: _theme_and_keys(app).open_menu()),
    Action("theme", lambda app, _: _theme_and_keys(app).next_theme()),
    Action("language", _change_language),
    Action("close-panel", lambda app, _: app.panels.dismiss(), "Escape"),
    Action("keys", _list_keys, "?", Message("page.registry.keys"), tab=""),
)

TABS: Mapping[str, Callable[[App], None]] = {
    HOME: lambda app: _home(app).show(),
    INTRO: lambda app: _introduction(app).start(),
    "record": _fill_record_tab,
    "learn": lambda app: app.run(_learn(app).show()),
    "lesson": lambda app: app.run(_lesson(app).show()),
    "practice": lambda app: _practice(app).show(),
    "rules": _fill_rules_tab,
    "puzzles": _fill_puzzles_tab,
    MAKE: lambda app: _editor(app).resume(),
    "about": lambda app: None,
}
"""The address `#/NAME/KIND` opens a puzzle of that kind, shows `#tab-NAME` and calls the tab's function."""

TAB_FEATURES = {
    INTRO: "introduction",
    "record": "record",
    "learn": "course",
    "lesson": "course",
    "practice": "practice",
    "rules": "rules",
    "puzzles": "browse",
    MAKE: "editor",
}
"""The tabs whose feature must be fetched before they are shown."""

LISTENERS: tuple[tuple[str, Callable[[App], None]], ...] = (
    (events.STARTED, lambda app: app.run(_outbox(app).send_waiting())),
    (events.STARTED, _prepare_offline),
    (events.STARTED, _resume_order),
    (events.ONLINE, lambda app: app.run(_outbox(app).send_waiting())),
    (events.ONLINE, lambda app: _scale(app).show()),
    (events.PUZZLE_LOADED, lambda app: app.run(_play(app).find_next())),
    (events.TAB_SHOWN, _explain_demo),
    (events.TAB_SHOWN, _link_to_course),
    (events.PUZZLE_LOADED, lambda app: _scale(app).show()),
    (events.TAB_SHOWN, lambda app: _streak(app).show()),
    (events.PUZZLE_LOADED, _offer_result),
    (events.MOVED, _offer_result),
    (events.SOLVED, lambda app: app.run(_outbox(app).submit())),
    (events.SOLVED, lambda app: _streak(app).note_solve()),
    (events.SOLVED, lambda app: _finish(app).open()),
    (events.ANSWERED, lambda app: _scale(app).show()),
)
"""These load their feature when the event comes. A feature that is already loaded can use `events.on`."""
