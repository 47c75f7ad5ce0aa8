"""The Rules tab. Its words are in the page; its examples are drawn, and judged, by the shared rules."""

from __future__ import annotations

from kabe_rules import parse
from kabe_web.board.shapes import picture
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


def show(_app: App, _: str) -> None:
    for holder in dom.select("[data-example]:empty"):
        parsed = parse(holder.getAttribute("data-example"))
        report = parsed.puzzle.check(parsed.board)
        code = holder.getAttribute("data-breaks")
        broken = [finding for finding in report.errors + report.unfinished if finding.code == code]
        holder.innerHTML = picture(parsed.puzzle, parsed.board, {"fault": broken[0].cells if broken else []})
