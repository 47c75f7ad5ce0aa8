"""The client of Kabe's API. Paths have no leading slash."""

from __future__ import annotations

from browser import document, window
from javascript import JSON

from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OFFLINE = "offline"
CACHE = "kabe-replies-1"
PATIENCE_MS = 20_000
PATIENCE_WITH_COPY_MS = 2_000


class ApiError(Exception):
    """The server's refusal, with its `code`; or no usable answer, with the code OFFLINE and status 0."""

    def __init__(self, detail: str, code: str = OFFLINE, status: int = 0) -> None:
        super().__init__(detail)
        self.code = code
        self.status = status

    @property
    def may_pass(self) -> bool:
        """Whether the same request could succeed later."""
        return self.status in (0, 429) or self.status >= 500


async def request(method: str, path: str, data: object = None, signal: Any = None) -> Any:
    """The decoded reply. Raises ApiError, also when aborted through `signal`."""
    return _decoded(await _fetch(method, path, data, signal))


async def get_kept(path: str) -> Any:
    """A GET whose reply is kept, and given again whenever the server is slow or cannot be reached."""
    kept = await _kept_text(path)
    try:
        patience = PATIENCE_MS if kept is None else PATIENCE_WITH_COPY_MS
        text = await _fetch("GET", path, None, window.AbortSignal.timeout(patience))
        reply = _decoded(text)
    except ApiError as error:
        if kept is None or not error.may_pass:
            raise
        return _decoded(kept)
    if text != kept:
        dom.run(_keep(path, text))
    return reply


async def prefetch(path: str) -> None:
    """Keep a reply for later, without the cost of decoding it. Raises ApiError."""
    await _keep(path, await _fetch("GET", path, None, None))


async def recall(path: str) -> Any:
    """The kept reply, or None."""
    kept = await _kept_text(path)
    return None if kept is None else _decoded(kept)


async def _kept_text(path: str) -> str | None:
    try:
        kept = await window.caches.match(_url(path), {"cacheName": CACHE})
        return str(await kept.text())
    except Exception:  # nothing kept, or no cache: it is blocked, or the page is not on https
        return None


async def _keep(path: str, text: str) -> None:
    try:
        cache = await window.caches.open(CACHE)
        await cache.put(_url(path), window.Response.new(text))
    except Exception:  # full, or no cache
        return


async def _fetch(method: str, path: str, data: object, signal: Any) -> str:
    if not window.navigator.onLine and not _is_on_this_machine(path):
        raise ApiError("you are offline")
    options: dict[str, Any] = {"method": method}
    if data is not None:
        options.update(headers={"Content-Type": "application/json"}, body=JSON.stringify(data))
    if signal is not None:
        options["signal"] = signal
    try:
        reply = await window.fetch(_url(path), options)
        text = str(await reply.text())
    except Exception:  # the browser tells no more than that the request failed
        raise ApiError("the server cannot be reached") from None
    if reply.ok:
        return text
    problem = _decoded(text)
    if isinstance(problem, dict) and "code" in problem and "detail" in problem:
        raise ApiError(problem["detail"], problem["code"], reply.status)
    raise ApiError(f"the server answered with status {reply.status}")


def _decoded(text: str) -> Any:
    try:
        return JSON.parse(text)
    except Exception:  # a proxy's or a static host's own page
        raise ApiError("the server cannot be reached") from None


def _url(path: str) -> str:
    base = document.documentElement.getAttribute("data-api")
    return str(window.URL.new(f"{base}/{path}" if base else path, document.baseURI).href)


def _is_on_this_machine(path: str) -> bool:
    return window.URL.new(_url(path)).hostname in ("localhost", "127.0.0.1", "[::1]")
