"""A function for each feature's object, which imports the feature when it is first used."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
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


def play(app: App) -> PlayCommands:
    from kabe_web.features.play.commands import PlayCommands

    return app.feature(PlayCommands)


def hints(app: App) -> HintPanel:
    from kabe_web.features.hints.panel import HintPanel

    return app.feature(HintPanel)


def walkthrough(app: App) -> WalkthroughPanel:
    from kabe_web.features.walkthrough.panel import WalkthroughPanel

    return app.feature(WalkthroughPanel)


def scale(app: App) -> DifficultyScale:
    from kabe_web.features.difficulty.scale import DifficultyScale

    return app.feature(DifficultyScale)


def rating(app: App) -> RatingDialog:
    from kabe_web.features.difficulty.rating_dialog import RatingDialog

    return app.feature(RatingDialog)


def streak(app: App) -> StreakRecord:
    from kabe_web.features.daily.streak_record import StreakRecord

    return app.feature(StreakRecord)


def archive(app: App) -> DailyArchive:
    from kabe_web.features.daily.archive import DailyArchive

    return app.feature(DailyArchive)


def catalogue_list(app: App) -> CatalogueList:
    from kabe_web.features.browse.catalogue_list import CatalogueList

    return app.feature(CatalogueList)


def home(app: App) -> HomeTab:
    from kabe_web.features.home.tab import HomeTab

    return app.feature(HomeTab)


def continue_list(app: App) -> ContinueList:
    from kabe_web.features.home.continue_list import ContinueList

    return app.feature(ContinueList)


def introduction(app: App) -> IntroductionTab:
    from kabe_web.features.introduction.tab import IntroductionTab

    return app.feature(IntroductionTab)


def finish(app: App) -> FinishPanel:
    from kabe_web.features.finish.panel import FinishPanel

    return app.feature(FinishPanel)


def transfer(app: App) -> DataTransfer:
    from kabe_web.features.record.transfer import DataTransfer

    return app.feature(DataTransfer)


def new_puzzle(app: App) -> NewPuzzleDialog:
    from kabe_web.features.new_puzzle.dialog import NewPuzzleDialog

    return app.feature(NewPuzzleDialog)


def editor(app: App) -> EditorController:
    from kabe_web.features.editor.controller import EditorController

    return app.feature(EditorController)


def draft_viewer(app: App) -> Viewer:
    from kabe_web.features.editor.viewer import Viewer

    return app.feature(Viewer)


def repair(app: App) -> RepairDialog:
    from kabe_web.features.editor.repair_dialog import RepairDialog

    return app.feature(RepairDialog)


def entry_box(app: App) -> EntryBox:
    from kabe_web.features.open_puzzle.entry_box import EntryBox

    return app.feature(EntryBox)


def picture_dialog(app: App) -> PictureDialog:
    from kabe_web.features.picture.dialog import PictureDialog

    return app.feature(PictureDialog)


def sharing(app: App) -> ShareDialog:
    from kabe_web.features.sharing.dialog import ShareDialog

    return app.feature(ShareDialog)


def review(app: App) -> ReviewPanel:
    from kabe_web.features.review.panel import ReviewPanel

    return app.feature(ReviewPanel)


def chooser(app: App) -> Chooser:
    from kabe_web.features.print_several.chooser import Chooser

    return app.feature(Chooser)


def sheet(app: App) -> PrintSheet:
    from kabe_web.features.printing.sheet import PrintSheet

    return app.feature(PrintSheet)


def outbox(app: App) -> Outbox:
    from kabe_web.features.verification.outbox import Outbox

    return app.feature(Outbox)


def theme_and_keys(app: App) -> ThemeAndKeys:
    from kabe_web.features.theme_and_keys.commands import ThemeAndKeys

    return app.feature(ThemeAndKeys)


def learn(app: App) -> LearnTab:
    from kabe_web.features.course.learn_tab import LearnTab

    return app.feature(LearnTab)


def lesson(app: App) -> LessonTab:
    from kabe_web.features.course.lesson_tab import LessonTab

    return app.feature(LessonTab)


def practice(app: App) -> PracticeTab:
    from kabe_web.features.practice.tab import PracticeTab

    return app.feature(PracticeTab)
