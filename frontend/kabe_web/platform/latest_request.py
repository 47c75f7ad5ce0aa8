"""Requests to the server of which only the latest matters, such as the verdict on a changing draft."""

from __future__ import annotations

from browser import aio, window

from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    Ask = Callable[..., Awaitable[Any]]
    """`await ask(path, data)` posts the data, or with none gets the path, and gives the reply."""

TIMEOUT_MS = 70_000
"""This is a little more than the longest that the engine may work."""


class LatestRequest:
    """One piece of work runs at a time. Starting another cancels the earlier one."""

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
        self.cancel()
        self._controller = window.AbortController.new()
        dom.run(_run(work, on_failure, delay, self._controller.signal))

    def cancel(self) -> None:
        """Abort the work's request, which also frees the server's worker."""
        if self._controller is not None:
            self._controller.abort()


async def _run(
    work: Callable[[Ask], Awaitable[None]],
    on_failure: Callable[[api.ApiError], None],
    delay: float,
    cancelled: Any,
) -> None:
    async def ask(path: str, data: object = None) -> Any:
        signal = window.AbortSignal.any([cancelled, window.AbortSignal.timeout(TIMEOUT_MS)])
        reply = await api.request("GET" if data is None else "POST", path, data, signal)
        if cancelled.aborted:
            raise api.ApiError("the request was cancelled")
        return reply

    if delay:
        await aio.sleep(delay)
    try:
        if not cancelled.aborted:
            await work(ask)
    except api.ApiError as error:
        if not cancelled.aborted:
            on_failure(error)
