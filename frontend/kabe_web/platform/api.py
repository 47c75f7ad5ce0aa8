"""The client of Kabe's API. A path is given with no leading slash."""

from __future__ import annotations

from browser import document, window
from javascript import JSON

from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


OFFLINE = "offline"
CACHE = "kabe-replies-1"
TIMEOUT_MS = 20_000
TIMEOUT_WITH_COPY_MS = 2_000


class ApiError(Exception):
    """A request failed. With no usable answer from the server, the code is OFFLINE and the status 0."""

    def __init__(self, cause: Message | str, code: str = OFFLINE, status: int = 0) -> None:
        super().__init__(str(cause))
        self.cause = cause
        """What went wrong: a message of the page's, or the server's own text."""
        self.code = code
        self.status = status

    @property
    def is_temporary(self) -> bool:
        """Whether the same request could succeed later."""
        return self.status in (0, 429) or self.status >= 500


async def request(method: str, path: str, data: object = None, signal: Any = None) -> Any:
    """Return the decoded reply. Raises ApiError, also when the request is aborted through `signal`."""
    return _decoded(await fetch_text(method, path, data, signal))


async def upload(path: str, file: Any) -> Any:
    """Post a file as the body, and return the decoded reply. Raises ApiError."""
    signal = window.AbortSignal.timeout(2 * TIMEOUT_MS)
    return _decoded(await _send(path, {"method": "POST", "body": file, "signal": signal}))


async def get_cached(path: str) -> Any:
    """Get a reply and cache it. The copy is used whenever the server is slow or cannot be reached."""
    cached = await _cached_text(path)
    try:
        timeout = TIMEOUT_MS if cached is None else TIMEOUT_WITH_COPY_MS
        text = await fetch_text("GET", path, None, window.AbortSignal.timeout(timeout))
        reply = _decoded(text)
    except ApiError as error:
        if cached is None or not error.is_temporary:
            raise
        return _decoded(cached)
    if text != cached:
        dom.run(_store(path, text))
    return reply


async def prefetch(path: str) -> None:
    """Cache a reply for later, without the cost of decoding it. Raises ApiError."""
    await _store(path, await fetch_text("GET", path, None, None))


async def cached_reply(path: str) -> Any:
    """Return the cached reply without asking the server, or None if there is none."""
    cached = await _cached_text(path)
    return None if cached is None else _decoded(cached)


async def _cached_text(path: str) -> str | None:
    try:
        cached = await window.caches.match(_url(path), {"cacheName": CACHE})
        return str(await cached.text())
    except Exception:  # nothing cached, or no cache: it is blocked, or the page is not on https
        return None


async def _store(path: str, text: str) -> None:
    try:
        cache = await window.caches.open(CACHE)
        await cache.put(_url(path), window.Response.new(text))
    except Exception:  # full, or no cache
        return


async def fetch_text(method: str, path: str, data: object, signal: Any) -> str:
    """Return the reply without the cost of decoding it. Raises ApiError."""
    options: dict[str, Any] = {"method": method}
    if data is not None:
        options.update(headers={"Content-Type": "application/json"}, body=JSON.stringify(data))
    if signal is not None:
        options["signal"] = signal
    return await _send(path, options)


async def _send(path: str, options: dict[str, Any]) -> str:
    if not window.navigator.onLine and not _is_on_this_machine(path):
        raise ApiError(Message("page.platform.offline"))
    try:
        reply = await window.fetch(_url(_with_language(path)), options)
        text = str(await reply.text())
    except Exception:  # the browser tells no more than that the request failed
        raise ApiError(Message("page.platform.unreachable")) from None
    if reply.ok:
        return text
    problem = _decoded(text)
    if isinstance(problem, dict) and "code" in problem and "detail" in problem:
        raise ApiError(problem["detail"], problem["code"], reply.status)
    raise ApiError(Message("page.platform.bad-status", status=reply.status))


def _decoded(text: str) -> Any:
    try:
        return JSON.parse(text)
    except Exception:  # a proxy's or a static host's own page
        raise ApiError(Message("page.platform.unreachable")) from None


def _with_language(path: str) -> str:
    """Ask for the page's language. Copies are cached without it, so they serve offline after a change."""
    return path if dom.LANGUAGE == ENGLISH else f"{path}{'&' if '?' in path else '?'}lang={dom.LANGUAGE}"


def _url(path: str) -> str:
    base = document.documentElement.getAttribute("data-api")
    return str(window.URL.new(f"{base}/{path}" if base else dom.ROOT + path, document.baseURI).href)


def _is_on_this_machine(path: str) -> bool:
    return window.URL.new(_url(path)).hostname in ("localhost", "127.0.0.1", "[::1]")
