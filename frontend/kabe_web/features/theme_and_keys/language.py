"""Changing the page's language. `static/early.js` reads the choice as the page loads."""

from __future__ import annotations

from browser import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.platform.storage import Storage


def change_language(storage: Storage, language: str) -> None:
    """Remember the language and load the page again, since it has the texts of one language only."""
    address = window.URL.new(window.location.href)
    if storage.save("language", language):
        address.searchParams.delete("lang")
    else:
        address.searchParams.set("lang", language)
    window.history.replaceState("", "", address.href)
    window.location.reload()
