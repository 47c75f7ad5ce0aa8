"""What happens when the page starts, a puzzle opens, a move is made, or the browser prints."""

from __future__ import annotations

from kabe_web import events
from kabe_web.model.addresses import HOME, MAKE, PLAY
from kabe_web.registry import loaders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_web.app import App


def fill_print_sheet(app: App) -> None:
    if app.state.tab == MAKE:
        loaders.editor(app).fill_sheet(loaders.sheet(app))
    else:
        loaders.sheet(app).fill_with_game()


def _link_to_course(app: App) -> None:
    def link() -> None:
        from kabe_web.features.progress.links import CourseLinks

        app.feature(CourseLinks)

    if app.state.tab == HOME or app.session.address in app.storage.text_of(f"kept:course:{app.state.kind}"):
        app.on_demand.use("progress", link)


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
        finish = (lambda: loaders.editor(app).do("finish")) if app.state.tab == MAKE else None
        app.on_demand.use("new_puzzle", lambda: app.run(loaders.new_puzzle(app).resume(finish)))


def _explain_demo(app: App) -> None:
    from kabe_web.features.play.on_open import opens_with_walkthrough

    if app.state.tab == PLAY and not app.state.panel and opens_with_walkthrough(app.session):
        app.on_demand.use("walkthrough", lambda: loaders.walkthrough(app).open_demo())


LISTENERS: tuple[tuple[str, Callable[[App], None]], ...] = (
    (events.STARTED, lambda app: app.run(loaders.outbox(app).send_waiting())),
    (events.STARTED, _prepare_offline),
    (events.STARTED, _resume_order),
    (events.ONLINE, lambda app: app.run(loaders.outbox(app).send_waiting())),
    (events.ONLINE, lambda app: loaders.scale(app).show()),
    (events.PUZZLE_LOADED, lambda app: app.run(loaders.play(app).find_next())),
    (events.TAB_SHOWN, _explain_demo),
    (events.TAB_SHOWN, _link_to_course),
    (events.PUZZLE_LOADED, lambda app: loaders.scale(app).show()),
    (events.TAB_SHOWN, lambda app: loaders.streak(app).show()),
    (events.PUZZLE_LOADED, _offer_result),
    (events.MOVED, _offer_result),
    (events.SOLVED, lambda app: app.run(loaders.outbox(app).submit())),
    (events.SOLVED, lambda app: loaders.streak(app).note_solve()),
    (events.SOLVED, lambda app: loaders.finish(app).open()),
    (events.ANSWERED, lambda app: loaders.scale(app).show()),
)
"""These load their feature when the event comes. A feature that is already loaded can use `events.on`."""
