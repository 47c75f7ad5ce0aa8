"""The sheet that is printed in place of the page: the puzzle, without marks, and its rules."""

from __future__ import annotations

from browser import window

from kabe_rules.drawing import render_svg
from kabe_web.host import dom
from kabe_web.play.dashboard import title_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


def print_sheet(_app: App, _: str) -> None:
    window.print()


def fill_sheet(app: App, _: str) -> None:
    session = app.player.session
    facts = [dom.element("size").textContent, dom.element("level").textContent]
    dom.set_text("sheet-title", title_of(session))
    dom.set_text("sheet-facts", " · ".join([fact for fact in facts if fact]))
    dom.element("sheet-board").innerHTML = render_svg(session.puzzle)
    dom.element("sheet-board").style.setProperty("--columns", session.puzzle.width)
    dom.set_text("sheet-rules", dom.select(f'[data-kind="{session.puzzle.kind}"] .in-brief')[0].textContent)
