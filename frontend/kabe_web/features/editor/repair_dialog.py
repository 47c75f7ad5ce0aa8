"""The dialog of "Make it unique" and "Thin it", which previews each suggestion."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.model.editing import changed_cells
from kabe_rules.text.message import Message
from kabe_web.board.shapes import picture
from kabe_web.features.editor.suggestions import edits_summary, reply_summary, symmetry_of
from kabe_web.model.phrases import as_sentence, level_name
from kabe_web.platform import dom
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App
    from kabe_web.features.editor.draft import Draft
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask


class RepairDialog:
    """Nothing changes until the setter chooses a suggestion. Closing the dialog drops the server's work."""

    _puzzle: Puzzle
    _on_choice: Callable[[Puzzle], None]

    def __init__(self, _app: App) -> None:
        self._goal = "unique"
        self._symmetry = "none"
        self._locked: list[int] = []
        self._offered: list[Puzzle] = []
        self._request = LatestRequest()
        dom.element("repair-dialog").bind("close", lambda _: self._request.cancel())

    def open(self, draft: Draft, goal: str, on_choice: Callable[[Puzzle], None]) -> None:
        self._puzzle, self._locked, self._goal, self._on_choice = draft.puzzle, draft.locked, goal, on_choice
        dom.set_text("repair-title", Message("page.editor.repair-title", goal=goal))
        dom.set_text("repair-locks", Message("page.editor.locks", count=len(draft.locked)))
        self.keep_symmetry(symmetry_of(draft.puzzle))
        dom.element("repair-dialog").showModal()

    def keep_symmetry(self, symmetry: str) -> None:
        self._symmetry = symmetry
        dom.press("repair-symmetry", symmetry)
        dom.element("repairs").innerHTML = ""
        _show_status(Message("page.editor.searching"), is_working=True)
        self._request.start(self._fetch, self._fail)

    def choose(self, index: int) -> None:
        dom.element("repair-dialog").close()
        self._on_choice(self._offered[index])

    async def _fetch(self, ask: Ask) -> None:
        puzzle = self._puzzle
        locked = [puzzle.grid.coordinates(cell) for cell in self._locked]
        reply = await ask(
            "repair",
            {"puzzle": puzzle.to_dict(), "goal": self._goal, "symmetry": self._symmetry, "locked": locked},
        )
        self._offered = [read(each["puzzle"]) for each in reply["suggestions"]]
        cards = [self._card(index, each["level"]) for index, each in enumerate(reply["suggestions"])]
        dom.element("repairs").innerHTML = "".join(cards)
        _show_status(reply_summary(reply, self._goal, bool(locked) or self._symmetry != "none"))

    def _fail(self, error: ApiError) -> None:
        _show_status(as_sentence(error.cause))

    def _card(self, index: int, level: str | None) -> str:
        puzzle = self._offered[index]
        preview = picture(puzzle, None, {"edited": changed_cells(self._puzzle, puzzle)})
        title = level_name(level) if level else Message("page.editor.level-unknown")
        return (
            f'<li><button class="card" data-action="repair-choose" data-arg="{index}">{preview}'
            f"<b>{dom.escape(title)}</b> <span>{dom.escape(edits_summary(self._puzzle, puzzle))}</span>"
            "</button></li>"
        )


def _show_status(status: Message, is_working: bool = False) -> None:
    dom.set_text("repair-status", status)
    dom.element("repair-progress").hidden = not is_working
