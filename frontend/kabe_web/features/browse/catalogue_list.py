"""The catalogue on the Puzzles tab, as pages of cards with filters."""

from __future__ import annotations

from browser import window

from kabe_rules.text.message import Message
from kabe_web.features.browse.card import entry_card
from kabe_web.features.browse.filters import Filters
from kabe_web.features.difficulty.summaries import players_level
from kabe_web.features.explanation.technique_options import technique_options
from kabe_web.model.addresses import Route
from kabe_web.model.phrases import level_name
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


CARDS_ON_A_PAGE = 24


class CatalogueList:
    """The address is the only place that holds the filters and the page, so Back returns to them."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._state = app.state
        self._catalogue = app.catalogue
        select = dom.element("technique-filter")
        select.bind("change", lambda _: app.run(self.set_filter(f"technique:{select.value}")))

    async def set_filter(self, choice: str) -> None:
        """Take a choice such as 'level:hard', or 'level:' for any level."""
        name, _, value = choice.partition(":")
        await self._go(Filters({**_filters().values, name: value}))

    async def turn_to_page(self, number: int) -> None:
        await self._go(Filters({**_filters().values, "page": str(number)}))
        for link in dom.select("#cards a")[:1]:  # The button that had the focus is gone.
            link.focus({"preventScroll": True})
        window.scrollTo(0, 0)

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
        if kind == self._state.kind:
            self._show_cards(entries, _filters())
            cards.setAttribute("data-shown", kind)
            self._app.run(self._show_ratings(kind))
            self._app.run(self._show_techniques(kind, entries))

    async def _go(self, filters: Filters) -> None:
        if filters.address(self._state.kind) != window.location.hash:
            window.history.pushState("", "", filters.address(self._state.kind))
        await self.show()

    def _show_cards(self, entries: list[dict[str, Any]], filters: Filters) -> None:
        _show_collections(entries, filters)
        pressed = [f"{name}:{value}" for name, value in filters.values.items()]
        for button in dom.select('[data-action="filter"]'):
            button.setAttribute("aria-pressed", str(button.getAttribute("data-arg") in pressed).lower())
        for chip in dom.select(
            '[data-action="filter"][aria-pressed="true"]'
        ):  # On a phone, each row scrolls.
            chip.parentElement.scrollLeft = chip.offsetLeft - chip.parentElement.clientWidth // 2
        # The demos have a list of their own.
        chosen = [entry for entry in entries if not entry["demo"] and filters.allow(entry)]
        wanted, progress_of = filters.values["progress"], self._catalogue.progress_of
        if wanted:
            chosen = [
                entry for entry in chosen if wanted == (progress_of(entry["kind"], entry["code"]) or "new")
            ]
        last = max(0, len(chosen) - 1) // CARDS_ON_A_PAGE + 1
        page = min(filters.page, last)
        shown = chosen[(page - 1) * CARDS_ON_A_PAGE :][:CARDS_ON_A_PAGE]
        dom.element("cards").innerHTML = "".join([entry_card(self._catalogue, entry) for entry in shown])
        dom.set_text("catalogue-count", Message("page.browse.count", count=len(chosen)))
        dom.element("pager").hidden = last == 1
        dom.element("pager").innerHTML = "".join(
            [f'<button data-action="catalogue-page" data-arg="{n}">{n}</button>' for n in range(1, last + 1)]
        )
        dom.press("catalogue-page", page)

    async def _show_ratings(self, kind: str) -> None:
        try:
            ratings = (await api.get_cached(f"ratings/{kind}"))["ratings"]
        except api.ApiError:  # The cards do without.
            return
        for node in dom.select(f'[data-rated^="{kind}/"]'):
            counts = ratings.get(node.getAttribute("data-rated").partition("/")[2])
            if counts:
                level = level_name(players_level(counts))
                node.textContent = dom.text(
                    Message("page.browse.rated", level=level, count=sum(counts.values()))
                )

    async def _show_techniques(self, kind: str, entries: list[dict[str, Any]]) -> None:
        """Offer the techniques that some puzzle needs, under the level at which each comes in."""
        select = dom.element("technique-filter")
        if select.getAttribute("data-shown") != kind:
            try:
                guide = (await api.get_cached(f"techniques/{kind}"))["techniques"]
            except api.ApiError:
                guide = []
            if kind != self._state.kind:
                return
            used = {name for entry in entries for name in entry.get("technique_ids", ())}
            offered = [technique for technique in guide if technique["technique"] in used]
            select.innerHTML = technique_options(Message("page.browse.any-technique"), offered)
            select.setAttribute("data-shown", kind if guide else "")
        select.value = _filters().values["technique"]


def _show_collections(entries: list[dict[str, Any]], filters: Filters) -> None:
    """Offer the site owner's collections as a filter, if there are any."""
    names = sorted({entry.get("collection") or "" for entry in entries} | {"", filters.values["collection"]})
    row = dom.element("collections")
    row.hidden = len(names) == 1
    if row.getAttribute("data-shown") != str(names):  # New buttons would lose the focus.
        row.setAttribute("data-shown", str(names))
        labels = {name: dom.escape(name or Message("page.browse.any-collection")) for name in names}
        row.innerHTML = "".join(
            [
                f'<button data-action="filter" data-arg="collection:{dom.escape(n)}">{labels[n]}</button>'
                for n in names
            ]
        )


def _filters() -> Filters:
    return Filters(Route(window.location.hash).query)
