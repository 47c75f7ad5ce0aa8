"""The list of demos on the Puzzles tab."""

from __future__ import annotations

from kabe_web import catalogue
from kabe_web.features.browse.catalogue_list import card
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


async def show(app: App, _: str) -> None:
    kind = app.player.session.puzzle.kind
    try:
        entries = await catalogue.entries(kind)
        cards = [card(entry) for entry in entries if entry["demo"]]
    except api.ApiError as error:
        cards = [f'<li class="note">The demos are not at hand: {dom.escape(error)}.</li>']
    if kind == app.player.session.puzzle.kind:
        dom.element("demos").innerHTML = "".join(cards)
