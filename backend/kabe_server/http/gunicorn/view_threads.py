"""Running the WSGI application in threads, with the clients taking turns."""

import asyncio
import contextlib
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication

import h11

from kabe_server.http.clients import CONNECTION_KEY, ConnectionHooks, client_at
from kabe_server.http.gunicorn.reply import Reply, reply_of

TURNS = 2
"""This many of a client's requests compute at a time. Threads share one core, so more would only crowd it."""
TURN_SECONDS = 1.0
"""A view that takes longer is taken to be waiting for something, such as the database."""
LONG_WAIT_SECONDS = 1.0
"""Only after this wait is a closed connection given up, since some clients close their half and then read."""
CUT_SHORT_A_SECOND = 16
COSTLY_SECONDS = 0.01
REST_FACTOR = 2
"""After a costly view, a client that uses all its turns rests this many times as long as the view computed.

The event loop would otherwise wait for the GIL after each system call, and take in nobody's request.
"""

Environment = dict[str, Any]


class ViewThreads:
    """Answers whole requests. However many a client sends, it cannot queue them ahead of another's."""

    def __init__(self, application: WSGIApplication, threads: int, trusted_proxies: int) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(threads, "view")
        self._trusted_proxies = trusted_proxies
        self._cut_short_at: deque[float] = deque(maxlen=CUT_SHORT_A_SECOND)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def has_time_for_cut_short(self) -> bool:
        """Say whether one more broken body may get an error. Thousands may run out of time together."""
        now = time.monotonic()
        if len(self._cut_short_at) == CUT_SHORT_A_SECOND and now < self._cut_short_at[0] + 1:
            return False
        self._cut_short_at.append(now)
        return True

    async def answer(
        self, environment: Environment, is_open: Callable[[], bool], on_start: Callable[[Environment], None]
    ) -> Reply:
        """Wait for the client's turn, call `on_start`, and then run the application.

        Raises ConnectionError if the client left meanwhile.
        """
        loop = asyncio.get_running_loop()
        arrived = loop.time()
        turns = self._turns.setdefault(self._client(environment), asyncio.Semaphore(TURNS))
        await turns.acquire()
        turn = contextlib.ExitStack()  # closing it a second time does nothing
        turn.callback(turns.release)
        turn.callback(loop.call_later(TURN_SECONDS, turn.close).cancel)

        def end_turn() -> None:
            loop.call_soon_threadsafe(turn.close)

        with turn:
            if loop.time() - arrived > LONG_WAIT_SECONDS and not is_open():
                raise ConnectionAbortedError
            on_start(environment)
            environment[CONNECTION_KEY] = ConnectionHooks(is_open, end_turn)
            reply, seconds = await loop.run_in_executor(self._threads, self._run, environment)
            if seconds > COSTLY_SECONDS and turns.locked():
                loop.call_later(min(REST_FACTOR * seconds, TURN_SECONDS), turn.pop_all().close)
            return reply

    def _client(self, environment: Environment) -> str:
        """Name the client as the application will, once it has read X-Forwarded-For."""
        chain = environment.get("HTTP_X_FORWARDED_FOR", "").split(",")
        is_reported = 0 < self._trusted_proxies <= len(chain)
        reported = chain[-self._trusted_proxies].strip() if is_reported else ""
        return client_at(reported or environment["REMOTE_ADDR"])

    def _run(self, environment: Environment) -> tuple[Reply, float]:
        """Give the reply, and the CPU time that it took."""
        start = time.thread_time()
        return reply_of(self._application, environment), time.thread_time() - start


def wsgi_environment(request: h11.Request, body: bytes, peer: str, server: tuple[str, int]) -> Environment:
    """Describe a request as PEP 3333 asks. Raises ValueError if its target is no address."""
    path, _, query = request.target.decode("ascii").partition("?")
    if not path.startswith("/"):  # a proxy may send the whole URL
        path = urlsplit(path).path
    environment: Environment = {
        "REQUEST_METHOD": request.method.decode(),
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
        "QUERY_STRING": query,
        "SERVER_PROTOCOL": f"HTTP/{request.http_version.decode()}",
        "SERVER_NAME": server[0],
        "SERVER_PORT": str(server[1]),
        "REMOTE_ADDR": peer,
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input": BytesIO(body),
        "wsgi.input_terminated": True,  # so Flask reads the body without a copy
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, value in request.headers:
        # With an underscore, a client could pass off a header as one that the proxy sets.
        if b"_" not in name and name not in (b"content-length", b"transfer-encoding"):
            key = name.decode().upper().replace("-", "_")
            key, text = key if key == "CONTENT_TYPE" else f"HTTP_{key}", value.decode("latin-1")
            environment[key] = f"{environment[key]},{text}" if key in environment else text
    return environment
