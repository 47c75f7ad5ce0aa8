"""The bar under the catalogue with which a player chooses puzzles and prints them."""

from __future__ import annotations

from browser import window

from kabe_rules.text.message import Message
from kabe_web.features.print_several.sheet import sheet_markup
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App

MOST_CHOSEN = 12


class Chooser:
    """While the bar is open, a card is chosen rather than opened. Choices last across filters and kinds."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._chosen: list[str] = []
        """These are the addresses of the chosen cards, in the order of choosing."""
        dom.element("cards").addEventListener("click", self._clicked)
        observer = window.MutationObserver.new(lambda *_: self._show())
        observer.observe(dom.element("cards"), {"childList": True})

    def toggle(self) -> None:
        dom.element("choice-bar").hidden = not dom.element("choice-bar").hidden
        self._chosen = []
        self._show()

    async def print(self) -> None:
        entries, solutions = [], []
        try:
            for address in self._chosen:
                _, kind, code = address.split("/")
                listed = await self._app.catalogue.entries(kind)
                entries += [entry for entry in listed if entry["code"] == code]
                reply = await api.request("POST", "solve", {"puzzle": entries[-1]["puzzle"]})
                if reply["status"] != "unique":
                    raise api.ApiError(Message("page.print_several.slow"))
                solutions.append(reply["solution"])
        except api.ApiError as error:
            dom.toast(Message("page.print_several.no-answers", cause=error.cause))
            return
        dom.element("several-sheet").innerHTML = sheet_markup(entries, solutions)
        window.print()

    def _clicked(self, event: Any) -> None:
        if dom.element("choice-bar").hidden:
            return
        event.preventDefault()
        for card in dom.select("#cards .card"):
            if card.contains(event.target):
                self._choose(card.getAttribute("href"))

    def _choose(self, address: str) -> None:
        if address in self._chosen:
            self._chosen.remove(address)
        elif len(self._chosen) < MOST_CHOSEN:
            self._chosen.append(address)
        else:
            dom.toast(Message("page.print_several.too-many", most=MOST_CHOSEN))
        self._show()

    def _show(self) -> None:
        is_choosing = not dom.element("choice-bar").hidden
        for card in dom.select("#cards .card"):
            if is_choosing:
                card.setAttribute("role", "button")
                card.setAttribute("aria-pressed", str(card.getAttribute("href") in self._chosen).lower())
            else:
                card.removeAttribute("role")
                card.removeAttribute("aria-pressed")
        dom.element("several-sheet").innerHTML = ""
        dom.set_text("choice-count", Message("page.print_several.count", count=len(self._chosen)))
        dom.enable("print-chosen", bool(self._chosen))
