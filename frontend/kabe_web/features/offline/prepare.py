"""Getting ready to play with no network."""

from __future__ import annotations

from browser import aio, window

from kabe_web.platform import api

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.catalogue import Catalogue


SETTLING_SECONDS = 3
"""The player's first moves come before the download of the catalogue."""


async def prepare_offline(catalogue: Catalogue) -> None:
    """Have the service worker cache the page, and then cache the catalogue."""
    try:
        await window.navigator.serviceWorker.register("sw.js")
    except Exception:  # blocked, or the page is not on https: it then needs the network
        return
    await aio.sleep(SETTLING_SECONDS)
    try:
        await catalogue.cache_all()
    except api.ApiError:
        return
