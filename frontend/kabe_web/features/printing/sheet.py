"""The sheet that is printed in place of the page: the puzzle, without marks, and its rules."""

from __future__ import annotations

from browser import window

from kabe_rules.formats.svg import render_svg
from kabe_web.game.dashboard import size_of, title_of
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App


def print_sheet(_app: App, _: str) -> None:
    window.print()


def fill_sheet(app: App, _: str) -> None:
    if app.tab == "make":
        app.call("features.editor.controller:fill_sheet")
    else:
        lay_out(app.player.session.puzzle, title_of(app.player.session), dom.element("level").textContent)


def lay_out(puzzle: Puzzle, title: str, level: str) -> None:
    size = size_of(puzzle)
    dom.set_text("sheet-title", title)
    dom.set_text("sheet-facts", f"{size} · {level}" if level else size)
    dom.element("sheet-board").innerHTML = render_svg(puzzle)
    dom.element("sheet-board").style.setProperty("--columns", puzzle.width)
    dom.set_text("sheet-rules", dom.select(f'[data-kind="{puzzle.kind}"] .in-brief')[0].textContent)
