"""The sheet that is printed in place of the page. It has the puzzle, without marks, and its rules."""

from __future__ import annotations

from browser import window

from kabe_rules.formats.svg import render_svg
from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message
from kabe_web.model.phrases import level_name, size_name
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App


class PrintSheet:
    """The sheet is filled just before printing, so the browser's own Print command works too."""

    def __init__(self, app: App) -> None:
        self._app = app

    def print(self) -> None:
        window.print()

    def fill_with_game(self) -> None:
        session = self._app.session
        _fill(session.puzzle, session.title, dom.element("level").textContent)

    def fill_with_draft(self, puzzle: Puzzle, title: str, author: str, level: str) -> None:
        """Any of the three texts may be empty. A title takes the place of the kind, which joins the facts."""
        _fill(puzzle, title or kind_name(puzzle.kind), level and level_name(level))
        kind = kind_name(puzzle.kind)
        byline = Message("page.printing.byline", kind=kind, author=author, has_title=bool(title))
        dom.set_text("sheet-byline", byline if author else kind if title else "")


def _fill(puzzle: Puzzle, title: Message | str, level: Message | str) -> None:
    size = size_name(puzzle)
    dom.set_text("sheet-byline", "")
    dom.set_text("sheet-title", title)
    dom.set_text(
        "sheet-facts", Message("page.model.size-and-level", size=size, level=level) if level else size
    )
    dom.element("sheet-board").innerHTML = render_svg(puzzle)
    dom.element("sheet-board").style.setProperty("--columns", puzzle.width)
    dom.set_text("sheet-rules", dom.select(f'[data-kind="{puzzle.kind}"] .in-brief')[0].textContent)
