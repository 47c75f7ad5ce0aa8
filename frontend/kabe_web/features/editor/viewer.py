"""The editor's dialog for paging through pictures: a draft's steps, or its solutions."""

from __future__ import annotations

from kabe_rules.formats.svg import render_diagram
from kabe_rules.text.message import Message
from kabe_web.board.shapes import picture
from kabe_web.features.editor.solution_cursor import SolutionCursor
from kabe_web.features.explanation.case_markup import case_ending, case_picture
from kabe_web.features.explanation.proof import ProofStyle
from kabe_web.features.explanation.scene_view import scene_words
from kabe_web.features.walkthrough.walkthrough_cursor import PARTS, PROOF, WalkthroughCursor
from kabe_web.model.phrases import as_sentence
from kabe_web.platform import dom
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App
    from kabe_web.features.explanation.scene import Scene
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask

MOST_SOLUTIONS = 1_000
CASES_SIDE_BY_SIDE = 2
MOST_UNCROPPED_CELLS = 200
ARROW_VERBS = {"ArrowLeft": "back", "ArrowRight": "on"}


class Viewer:
    """The viewer shows one scene at a time, and leaves the draft as it is."""

    _puzzle: Puzzle

    def __init__(self, _app: App) -> None:
        self._cursor: WalkthroughCursor | SolutionCursor | None = None
        self._request = LatestRequest()
        dialog = dom.element("viewer-dialog")
        dialog.bind("close", lambda _: self._request.cancel())
        dialog.bind("keydown", self._key)
        dom.element("viewer-slider").bind("input", lambda event: self.do(f"to {event.target.value}"))

    def show_steps(self, title: Message, puzzle: Puzzle, reply: dict[str, Any], number: int) -> None:
        """Open a reply of `/explain` at the step with this number, or at its end for a larger one."""
        cursor = WalkthroughCursor(puzzle, reply, ProofStyle(dom.LANGUAGE, CASES_SIDE_BY_SIDE))
        cursor.go_to(number)
        self._open(title, puzzle, cursor)

    def show_solutions(self, puzzle: Puzzle) -> None:
        self._open(Message("page.editor.solutions"), puzzle, None)
        self._request.start(self._fetch_solutions, self._fail)

    def do(self, command: str) -> None:
        """Take 'back', 'on', 'inside', 'to PLACE' or 'case PLACE'."""
        verb, _, place = command.partition(" ")
        cursor = self._cursor
        if cursor is None:
            return
        if verb == "back":
            cursor.go_back()
        elif verb == "on":
            cursor.go_on()
        elif verb == "to":
            cursor.go_to(int(place))
        elif isinstance(cursor, WalkthroughCursor):
            if verb == "case":
                cursor.follow_case(int(place))
            elif cursor.opened:
                cursor.close()
            else:
                cursor.go_down()
            dom.element("viewer-on").focus()  # The button that was pressed may be about to go.
        self._show()

    def _open(
        self, title: Message, puzzle: Puzzle, cursor: WalkthroughCursor | SolutionCursor | None
    ) -> None:
        self._puzzle, self._cursor = puzzle, cursor
        dom.set_text("viewer-title", title)
        self._show()
        dom.element("viewer-dialog").showModal()
        dom.element("viewer-on").focus()

    async def _fetch_solutions(self, ask: Ask) -> None:
        request = {"puzzle": self._puzzle.to_dict(), "count": MOST_SOLUTIONS, "list_solutions": True}
        reply = await ask("solve", request)
        if reply["solutions"]:
            self._cursor = SolutionCursor(self._puzzle, reply)
            self._show()
        else:
            dom.set_text("viewer-words", Message("page.editor.timeout"))

    def _fail(self, error: ApiError) -> None:
        dom.set_text("viewer-words", as_sentence(error.cause))

    def _key(self, event: Any) -> None:
        if event.key in ARROW_VERBS and event.target.id != "viewer-slider":
            event.preventDefault()
            self.do(ARROW_VERBS[event.key])

    def _show(self) -> None:
        cursor, slider = self._cursor, dom.element("viewer-slider")
        scene = cursor.scene() if cursor else None
        dom.element("viewer-picture").innerHTML = self._pictures(scene) if scene else picture(self._puzzle)
        words = scene_words(scene) if scene else dom.escape(Message("page.editor.counting"))
        dom.element("viewer-words").innerHTML = words
        counter = cursor.counter() if cursor else ""
        dom.set_text("viewer-counter", counter)
        slider.setAttribute("aria-valuetext", dom.text(counter))
        slider.min, slider.max = (cursor.first, cursor.last) if cursor else (0, 0)
        slider.value = cursor.place if cursor else 0
        dom.enable("viewer-back", cursor is not None and cursor.can_go_back)
        dom.enable("viewer-on", cursor is not None and cursor.can_go_on)
        for name in ("viewer-links", "viewer-steering"):
            dom.element(name).hidden = cursor is not None and cursor.last == 0
        label = _inside_label(cursor) if isinstance(cursor, WalkthroughCursor) else ""
        dom.set_text("viewer-inside", label)
        dom.element("viewer-inside").hidden = not label

    def _pictures(self, scene: Scene) -> str:
        puzzle = self._puzzle
        if scene.is_overview:
            cards = [
                f'<button class="case" data-action="draft-viewer" data-arg="case {card.place}">'
                f"{case_picture(puzzle, card.board, card.case)}{case_ending(card.case)}</button>"
                for card in scene.cards
            ]
            return f'<div class="cases">{"".join(cards)}</div>'
        annotations = scene.annotations.copy()
        annotations.has_rulers = True
        if puzzle.grid.size <= MOST_UNCROPPED_CELLS:
            annotations.crop = None
        return render_diagram(puzzle, scene.board, annotations, dom.text(scene.title or scene.text))


def _inside_label(cursor: WalkthroughCursor) -> Message | str:
    if cursor.opened:
        return Message("page.walkthrough.back-to-step", number=cursor.number)
    if cursor.inside(PROOF):
        return Message("page.explanation.see-proof")
    return Message("page.walkthrough.open-parts", count=cursor.inside(PARTS)) if cursor.inside(PARTS) else ""
