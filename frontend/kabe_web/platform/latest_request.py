"""Questions to the server of which only the latest matters."""

from __future__ import annotations

from browser import aio, window

from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    Ask = Callable[..., Awaitable[Any]]
    """`await ask(path, data)` posts the data, or with none gets the path, and gives the reply."""

PATIENCE_MS = 70_000
"""A little more than the longest that the engine may work."""


class Enquiry:
    def __init__(self) -> None:
        self._controller: Any = None

    def start(
        self,
        work: Callable[[Ask], Awaitable[None]],
        on_failure: Callable[[api.ApiError], None],
        delay: float = 0,
    ) -> None:
        """Run `work` in place of any earlier one, which ends where it waits and never sees its reply.

        It must be an `async def`: Brython logs an error for a lambda that returns a coroutine.
        """
        self.drop()
        self._controller = window.AbortController.new()
        dom.run(_pursue(work, on_failure, delay, self._controller.signal))

    def drop(self) -> None:
        """This also frees the engine's worker."""
        if self._controller is not None:
            self._controller.abort()


async def _pursue(
    work: Callable[[Ask], Awaitable[None]],
    on_failure: Callable[[api.ApiError], None],
    delay: float,
    dropped: Any,
) -> None:
    async def ask(path: str, data: object = None) -> Any:
        signal = window.AbortSignal.any([dropped, window.AbortSignal.timeout(PATIENCE_MS)])
        reply = await api.request("GET" if data is None else "POST", path, data, signal)
        if dropped.aborted:
            raise api.ApiError("the question was dropped")
        return reply

    if delay:
        await aio.sleep(delay)
    try:
        if not dropped.aborted:
            await work(ask)
    except api.ApiError as error:
        if not dropped.aborted:
            on_failure(error)
