"""Fetching the features that a game does not need. The bundler's `on_demand.py` lists them."""

from __future__ import annotations

from browser import document, window
from javascript import JSON

from kabe_rules.text import catalogue
from kabe_rules.text.message import Message
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class OnDemand:
    """Once a feature has been fetched, its modules can be imported and its markup is in the page."""

    def __init__(self) -> None:
        self._installed: set[str] = set()
        self._downloads: dict[str, Any] = {}

    async def fetch(self, feature: str) -> None:
        """Fetch the feature and those that it imports, unless they are here. Raises ApiError."""
        names = [name for name in window.kabeFeatures[feature].needs if name not in self._installed]
        for name in names:
            if name not in self._downloads:
                self._downloads[name] = _download(window.kabeFeatures[name].script)
        if not all(await window.Promise.all([self._downloads[name] for name in names])):
            self._downloads.clear()
            raise api.ApiError(Message("page.platform.feature-missing"))
        for name in names:
            if name not in self._installed:
                self._installed.add(name)
                _install(JSON.parse(window.kabeFeatures[name].contents))

    def use(self, feature: str, task: Callable[[], object]) -> None:
        """Run the task as soon as the feature is here, or else tell the player why it is not."""
        if feature in self._installed:
            task()
        else:
            dom.run(self._fetch_and_run(feature, task))

    async def _fetch_and_run(self, feature: str, task: Callable[[], object]) -> None:
        try:
            await self.fetch(feature)
        except api.ApiError:
            dom.toast(Message("page.platform.feature-failed"))
        else:
            task()


def _download(path: str) -> Any:
    """Return a promise of whether the script arrives."""
    script, result = document.createElement("script"), window.Promise.withResolvers()
    script.addEventListener("load", lambda _: result.resolve(True))
    script.addEventListener("error", lambda _: result.resolve(False))
    script.src = dom.ROOT + path
    document.head.appendChild(script)
    return result.promise


def _install(contents: dict[str, Any]) -> None:
    catalogue.extend(dom.LANGUAGE, contents["messages"][dom.LANGUAGE])
    sheet = window.CSSStyleSheet.new()  # The content policy forbids a <style> element.
    sheet.replaceSync(contents["styles"])
    window.Reflect.set(document, "adoptedStyleSheets", [*document.adoptedStyleSheets, sheet])
    holder = document.createElement("div")
    holder.innerHTML = contents["markup"][dom.LANGUAGE]
    for part in list(holder.children):
        dom.select(part.getAttribute("data-into") or "main")[0].appendChild(part)
