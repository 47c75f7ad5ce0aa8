"""Drawing a scene on the game's board, and writing its words and cases in a panel."""

from __future__ import annotations

from browser import window

from kabe_rules.drawing.overlay import overlay
from kabe_rules.text.message import Message
from kabe_web.features.explanation.case_markup import case_ending, case_picture
from kabe_web.features.explanation.proof import ProofStyle
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.features.explanation.scene import CaseCard, Scene

ROOM_FOR_THREE = "(width >= 75rem) and (height >= 38rem)"
"""On such a screen a panel is wide enough for three cases side by side. On any other it has two."""
NARROW_COLUMNS = 7
"""A picture with more columns cannot be read at half a phone's width."""


def proof_style() -> ProofStyle:
    return ProofStyle(dom.LANGUAGE, 3 if window.matchMedia(ROOM_FOR_THREE).matches else 2)


def scene_words(scene: Scene) -> str:
    """Return the markup of a scene's title, text and caveat."""
    title = Message("page.explanation.title", title=scene.title)
    markup = (f"<b>{dom.escape(title)}</b> " if scene.title else "") + dom.escape(scene.text)
    return markup + (f' <span class="caveat">{dom.escape(scene.caveat)}</span>' if scene.caveat else "")


class SceneView:
    """The view of one panel, which has `#NAME-words` and `#NAME-cases`, and the action `NAME-case`."""

    def __init__(self, app: App, panel: str) -> None:
        self._app = app
        self._panel = panel
        self._cards: list[CaseCard] = []

    def show(self, scene: Scene) -> None:
        self._write(scene)
        self._show_cards(scene)
        game = self._app.game
        if scene.board is None:
            game.display.end_preview()
        else:
            game.preview(scene.board)
        view, cells = game.display.view, scene.annotations.cells(self._app.session.puzzle)
        view.annotate(overlay(view.painter, scene.annotations) if cells else "")
        view.draw_rulers()
        if cells:
            game.surface.measure()  # The words may have changed the board's room.
            game.surface.pan_to_cells(cells)

    def _write(self, scene: Scene) -> None:
        dom.element(f"{self._panel}-words").innerHTML = scene_words(scene)
        dom.element(f"panel-{self._panel}").toggleAttribute("data-overview", scene.is_overview)

    def _show_cards(self, scene: Scene) -> None:
        holder = dom.element(f"{self._panel}-cases")
        if scene.cards != self._cards:
            if holder.matches(":focus-within"):
                self._app.game.surface.focus()
            holder.innerHTML = "".join([self._card_markup(card) for card in scene.cards])
            holder.toggleAttribute("data-wide", any(_is_wide(card) for card in scene.cards))
            self._cards = scene.cards
        for number, card in enumerate(scene.cards):
            is_current = card.case is scene.case
            holder.children[number].setAttribute("aria-current", "true" if is_current else "false")

    def _card_markup(self, card: CaseCard) -> str:
        content = case_picture(self._app.session.puzzle, card.board, card.case)
        content += case_ending(card.case, card.rank)
        action = f'data-action="{self._panel}-case" data-arg="{card.place}"'
        return f'<button class="case" {action}>{content}</button>'


def _is_wide(card: CaseCard) -> bool:
    crop = card.case.annotations.crop
    return crop is not None and crop.right - crop.left > NARROW_COLUMNS
