"""The small boards beside the rules. The real check finds the cells in error, so they cannot be wrong."""

from __future__ import annotations

from kabe_rules import parse
from kabe_web.board.shapes import picture
from kabe_web.platform import dom


def draw_examples() -> None:
    for holder in dom.select("[data-example]:empty"):
        parsed = parse(holder.getAttribute("data-example"))
        report = parsed.puzzle.check(parsed.board)
        code = holder.getAttribute("data-breaks")
        broken = [finding for finding in report.errors + report.unfinished if finding.code == code]
        holder.innerHTML = picture(parsed.puzzle, parsed.board, {"fault": broken[0].cells if broken else []})
