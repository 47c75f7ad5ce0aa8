"""The list of demos on the Puzzles tab."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.browse.card import entry_card
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


async def list_demos(app: App) -> None:
    kind = app.state.kind
    try:
        entries = await app.catalogue.entries(kind)
        cards = [entry_card(app.catalogue, entry) for entry in entries if entry["demo"]]
    except api.ApiError as error:
        note = Message("page.walkthrough.demos-unavailable", cause=error.cause)
        cards = [f'<li class="note">{dom.escape(note)}</li>']
    if kind == app.state.kind:
        dom.element("demos").innerHTML = "".join(cards)
