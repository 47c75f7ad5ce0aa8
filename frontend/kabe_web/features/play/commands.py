"""What the buttons and keys around the board do."""

from __future__ import annotations

from browser import window

from kabe_web import catalogue, settings
from kabe_web.game import dashboard
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App

ZOOM_STEP = 1.5


def undo(app: App, _: str) -> None:
    if not app.player.is_previewing and app.player.session.game.undo():
        app.player.changed()


def redo(app: App, _: str) -> None:
    if not app.player.is_previewing and app.player.session.game.redo():
        app.player.changed()


def restart(app: App, _: str) -> None:
    if app.player.is_previewing:
        return
    app.close_panel()
    if app.player.session.restart():
        dom.toast("Restarted. Undo brings your marks back.")
    app.player.changed()


def trial(app: App, _: str) -> None:
    if app.player.is_previewing:
        return
    app.close_panel()
    game = app.player.session.game
    if game.in_trial:
        game.keep_trial()
    else:
        game.start_trial()
    app.player.changed()


def discard(app: App, _: str) -> None:
    if not app.player.is_previewing and app.player.session.game.in_trial:
        app.close_panel()
        app.player.session.game.discard_trial()
        app.player.changed()


def pen(app: App, number: str) -> None:
    app.player.pen = int(number)
    dom.press("pen", number)


def assist(app: App, mode: str) -> None:
    _choose(app, "assist", mode)


def timer(app: App, _: str) -> None:
    _choose(app, "timer", "")


def zoom_in(app: App, _: str) -> None:
    app.player.surface.zoom(ZOOM_STEP)


def zoom_out(app: App, _: str) -> None:
    app.player.surface.zoom(1 / ZOOM_STEP)


def next_puzzle(app: App, _: str) -> None:
    window.location.hash = dashboard.next_address(app.player.session)


async def learn_codes(app: App, _: str) -> None:
    """The range of codes and the next puzzle depend on the catalogue."""
    session = app.player.session
    try:
        await catalogue.count(session.puzzle.kind)
        dashboard.show_codes(app.player.session)
        if session.level and not (session.code or "").isdigit():
            await catalogue.find_level(session.puzzle.kind, session.level)
            dashboard.show_codes(app.player.session)
    except api.ApiError:
        return


def _choose(app: App, name: str, text: str) -> None:
    settings.choose(name, text)
    dashboard.show_settings()
    app.player.refresh()
