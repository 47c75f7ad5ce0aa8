"""The part of the editor that maps the draft's solve, and keeps up with its edits."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.editor.solve_map import SolveMap
from kabe_web.model.phrases import as_sentence
from kabe_web.platform import dom
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.features.editor.verdict import Verdict
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask

WITH_SOLUTIONS = ("unique", "multiple")


class SolveView:
    """While a new map is on its way the old one stays, dimmed, so that nothing jumps as the setter types."""

    def __init__(self) -> None:
        self.map: SolveMap | None = None
        """The map of the draft as it is now, once that has come."""
        self._request = LatestRequest()
        self._wanted: Puzzle | None = None

    def follow(self, puzzle: Puzzle, verdict: Verdict, is_shown: bool) -> None:
        """Take note of a change. The map would give the solution away, so it is hidden with that.

        It can be slow to find, so it waits for the verdict, and for a dialog that needs the server.
        """
        is_coming = is_shown and verdict.status in (*WITH_SOLUTIONS, "waiting")
        must_wait = not verdict.is_final or bool(dom.select("#repair-dialog[open], #viewer-dialog[open]"))
        if is_coming and puzzle == self._wanted and (self.map or not must_wait):
            return
        wanted = puzzle if is_coming and not must_wait else None
        self._wanted, self.map = wanted, None
        self._request.cancel()
        self._show(Message("page.editor.mapping") if is_coming else _no_map(is_shown), is_coming)
        if wanted is not None:
            self._request.start(self._fetch, self._fail)

    async def _fetch(self, ask: Ask) -> None:
        puzzle = self._wanted
        if puzzle is not None:
            self.map = SolveMap(puzzle, await ask("explain", {"puzzle": puzzle.to_dict()}))
            self._show(self.map.summary(), False)

    def _fail(self, error: ApiError) -> None:
        self._wanted = None
        self._show(as_sentence(error.cause), False)

    def _show(self, text: Message | str, is_coming: bool) -> None:
        dom.set_text("solve-summary", text)
        dom.set_flag("solve-map", "aria-busy", is_coming)
        if not is_coming:
            dom.element("solve-picture").innerHTML = self.map.picture() if self.map else ""
            dom.element("solve-map").hidden = self.map is None
        if self.map:
            dom.element("solve-map").style.setProperty("--columns", self.map.puzzle.width)
        dom.element("draft-hardest").hidden = not (self.map and self.map.hardest)


def _no_map(is_shown: bool) -> Message:
    return Message("page.editor.no-map") if is_shown else Message("page.editor.map-hidden")
