"""Drawing a scene on the game's board, and writing its words in the open panel."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.explanation.steps import cells_of
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.features.explanation.steps import Scene


def show_scene(app: App, scene: Scene) -> None:
    view = app.game.display.view
    if scene.board is None:
        app.game.display.end_preview()
        view.highlight(scene.cells)
    else:
        app.game.preview(scene.board, scene.cells)
        if scene.supposed:
            view.show(scene.board, scene.supposed)
    dom.select("#board .highlights")[0].insertAdjacentHTML("beforeend", scene.overlay(view.painter))
    view.draw_rulers()
    _bring_into_view(app, scene)
    words = dom.element(f"{app.state.panel}-words")
    title = Message("page.explanation.title", title=scene.title)
    words.innerHTML = (f"<b>{dom.escape(title)}</b> " if scene.title else "") + dom.escape(scene.text)
    words.scrollTop = 0


def _bring_into_view(app: App, scene: Scene) -> None:
    slots = [slot for group in scene.slots.values() for slot in group]
    cells = cells_of(app.session.puzzle, slots) + [c for group in scene.cells.values() for c in group]
    if cells:
        app.game.surface.pan_to_cells(cells)
