"""Putting a scene on the player's board, and its words in a panel."""

from __future__ import annotations

from browser import window

from kabe_web.features.explanation.steps import cells_of
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_web.app import App
    from kabe_web.features.explanation.steps import Scene


def open_panel(app: App, name: str, on_close: Callable[[], None]) -> None:
    """On a phone the button may be far below the board, and on one lying down the panel is."""
    if app.panel != name:
        app.open_panel(name, on_close)
        if app.tab == "play":
            window.scrollTo(0, 0)
            dom.element(f"panel-{name}").scrollIntoView({"block": "nearest"})


def show_scene(app: App, scene: Scene) -> None:
    player = app.player
    if scene.board is None:
        player.end_preview()
        player.view.highlight(scene.cells)
    else:
        player.preview(scene.board, scene.cells)
        if scene.supposed:
            player.view.show(scene.board, scene.supposed)
    dom.select("#board .highlights")[0].insertAdjacentHTML("beforeend", scene.overlay(player.view.painter))
    player.view.draw_rulers()
    _bring_into_view(app, scene)
    words = dom.element(f"{app.panel}-words")
    title = f"<b>{dom.escape(scene.title)}.</b> " if scene.title else ""
    words.innerHTML = title + dom.escape(scene.text)
    words.scrollTop = 0


def _bring_into_view(app: App, scene: Scene) -> None:
    slots = [slot for group in scene.slots.values() for slot in group]
    cells = cells_of(app.player.session.puzzle, slots) + [c for group in scene.cells.values() for c in group]
    if cells:
        app.player.surface.pan_to_cells(cells)
