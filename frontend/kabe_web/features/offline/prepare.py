"""Getting ready to play with no network."""

from __future__ import annotations

from browser import aio, window

from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_web.app import App


SETTLING_SECONDS = 3
"""The player's first moves come before the download of the catalogue."""


async def prepare_offline(app: App, keep_steps: Callable[[], None]) -> None:
    """Have the service worker cache the page, and then cache the catalogue and start storing steps."""
    if dom.IS_EMBEDDED:  # A blog's readers came for one puzzle.
        return
    try:
        await window.navigator.serviceWorker.register("sw.js")
    except Exception:  # blocked, or the page is not on https: it then needs the network
        return
    await aio.sleep(SETTLING_SECONDS)
    app.run(_start_when_cached(app, keep_steps))
    try:
        await app.catalogue.cache_all()
    except api.ApiError:
        return


async def _start_when_cached(app: App, keep_steps: Callable[[], None]) -> None:
    await window.navigator.serviceWorker.ready  # The feature's script then needs no second download.
    try:
        await app.on_demand.fetch("stored_steps")
    except api.ApiError:
        return
    keep_steps()
