"""The catalogue on the Puzzles tab, as pages of cards with filters."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.browse.card import entry_card
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


CARDS_ON_A_PAGE = 24
SIZES = (("small", 64), ("medium", 144), ("large", 10_000))
"""Each choice of the size filter, with the most cells that it allows."""


class CatalogueList:
    """The list remembers the filters, and each kind's page, for the rest of the visit."""

    def __init__(self, app: App) -> None:
        self._state = app.state
        self._catalogue = app.catalogue
        self._filters = {"level": "", "size": "", "progress": ""}
        self._pages: dict[str, int] = {}

    async def set_filter(self, choice: str) -> None:
        """Take a choice such as 'level:hard', or 'level:' for any level."""
        name, _, value = choice.partition(":")
        self._filters[name] = value
        for button in dom.select(f'[data-action="filter"][data-arg^="{name}:"]'):
            button.setAttribute("aria-pressed", str(button.getAttribute("data-arg") == choice).lower())
        self._pages.clear()
        await self.show()

    async def turn_to_page(self, number: int) -> None:
        self._pages[self._state.kind] = number - 1
        await self.show()
        for link in dom.select("#cards a")[:1]:  # The button that had the focus is gone.
            link.focus({"preventScroll": True})
        dom.element("catalogue").scrollIntoView({"block": "start"})

    async def show(self) -> None:
        kind, cards = self._state.kind, dom.element("cards")
        if cards.getAttribute("data-shown") != kind:
            cards.innerHTML = ""
            dom.set_text("catalogue-count", Message("page.browse.fetching"))
        try:
            entries = await self._catalogue.entries(kind)
        except api.ApiError as error:
            dom.set_text("catalogue-count", Message("page.browse.unavailable", cause=error.cause))
            return
        if kind != self._state.kind:
            return
        chosen = [entry for entry in entries if self._passes_filters(entry)]
        last = max(0, len(chosen) - 1) // CARDS_ON_A_PAGE
        page = self._pages[kind] = max(0, min(self._pages.get(kind, 0), last))
        shown = chosen[page * CARDS_ON_A_PAGE :][:CARDS_ON_A_PAGE]
        cards.innerHTML = "".join([entry_card(self._catalogue, entry) for entry in shown])
        cards.setAttribute("data-shown", kind)
        dom.set_text("catalogue-count", Message("page.browse.count", count=len(chosen)))
        dom.element("pager").hidden = last == 0
        dom.element("pager").innerHTML = "".join(
            [f'<button data-action="catalogue-page" data-arg="{n}">{n}</button>' for n in range(1, last + 2)]
        )
        dom.press("catalogue-page", page + 1)

    def _passes_filters(self, entry: dict[str, Any]) -> bool:
        level, size, wanted = self._filters["level"], self._filters["size"], self._filters["progress"]
        cells = entry["puzzle"]["width"] * entry["puzzle"]["height"]
        return (
            level in ("", entry["level"])
            and (not size or size == next(name for name, most in SIZES if cells <= most))
            and (not wanted or wanted == (self._catalogue.progress_of(entry["kind"], entry["code"]) or "new"))
        )
