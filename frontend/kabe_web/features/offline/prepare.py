"""Getting ready to play with no network."""

from __future__ import annotations

from browser import aio, window

from kabe_web import catalogue
from kabe_web.platform import api

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App

SETTLING_SECONDS = 3
"""The player's first moves come before the download of the catalogue."""


async def prepare(_app: App, _: str) -> None:
    try:
        await window.navigator.serviceWorker.register("sw.js")
    except Exception:  # blocked, or the page is not on https: it then needs the network
        return
    await aio.sleep(SETTLING_SECONDS)
    try:
        await catalogue.keep_for_offline()
    except api.ApiError:
        return
