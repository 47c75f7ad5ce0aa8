"""What a newly opened puzzle or tab calls for. Every visit imports this, so it imports nothing."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


def open_demo(app: App, _: str) -> None:
    """A demo opens its walkthrough, unless the player is in the middle of solving it."""
    session = app.player.session
    is_under_way = session.game.board != session.game.start and not session.is_solved
    if session.entry and session.entry.get("demo") and not is_under_way:
        app.call("features.walkthrough.panel:show")


def fill_tab(app: App, _: str) -> None:
    if app.tab == "rules":
        app.call("features.rules.technique_guide:show")
    elif app.tab == "puzzles":
        app.call("features.walkthrough.demos:show")
