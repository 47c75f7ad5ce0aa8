"""One client's connection: taking in whole requests within their limits, and sending the replies."""

import asyncio
import contextlib
import logging
import socket
from io import BytesIO

import h11

from kabe_rules import KabeError
from kabe_rules.text.message import Message
from kabe_server.errors import Busy
from kabe_server.http.clients import REFUSAL_KEY, client_at
from kabe_server.http.gunicorn.open_connections import OpenConnection, OpenConnections
from kabe_server.http.gunicorn.reply import CONTINUE, is_last_request
from kabe_server.http.gunicorn.request_body import BrokenBody, RequestBody
from kabe_server.http.gunicorn.request_head import RequestHead
from kabe_server.http.gunicorn.view_threads import Environment, ViewThreads, wsgi_environment

IDLE_SECONDS = 30.0
READ_SECONDS = 10.0
"""A whole request, with its headers and body, must arrive within this time of its first byte."""
WRITE_SECONDS = 30.0
"""A client has this long to take each part of a reply."""
LINGER_SECONDS = 2.0
PART_BYTES = 256 * 1024
SMALL_PART_BYTES = 512
PAUSES = (0, 0, 0, 0.02, 0.1, 0.5, 1.0)
"""The seconds before the next read, by how many small parts of the request have come in a row.

A read costs the same whatever its size, so many connections that send a byte at a time would fill the loop.
"""
UNREAD_REQUEST = h11.Request(method="GET", target="*", headers=[("Host", "kabe")])
"""This stands in for a request whose head could not be read, so that the application can word the error."""

log = logging.getLogger(__name__)


class Connection(OpenConnection):
    """Serves the requests that come on one socket, one after another."""

    def __init__(
        self, accepted: socket.socket, peer: str, others: OpenConnections, views: ViewThreads
    ) -> None:
        super().__init__(client_at(peer))
        self._socket = accepted
        self._peer = peer
        self._others = others
        self._views = views
        self._loop = asyncio.get_running_loop()
        self._unread = bytearray()
        """What has arrived, and is not yet part of a request's head or body."""
        self._small_parts = 0

    def start(self, may_begin: asyncio.Event) -> None:
        self.task = asyncio.create_task(self._serve(may_begin))
        self.task.add_done_callback(self._close)  # even if it is cancelled before it has begun
        self._others.add(self)

    def is_open(self) -> bool:
        """Say whether the client is still there, without consuming anything. Any thread may ask."""
        try:
            return bool(self._socket.recv(1, socket.MSG_PEEK))
        except OSError as error:
            return isinstance(error, BlockingIOError)

    async def _serve(self, may_begin: asyncio.Event) -> None:
        await may_begin.wait()
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while await self._serve_request():
                pass
        except OSError:  # the client left, or ran out of time
            pass
        except asyncio.CancelledError:  # the task would keep this, whose traceback holds a request or a reply
            pass
        except Exception:
            log.exception("a connection failed")

    def _close(self, _: object) -> None:
        self._others.remove(self)
        self._socket.close()

    async def _serve_request(self) -> bool:
        """Read a request and answer it. Say whether another may follow."""
        self.is_idle, self._small_parts = not self._unread, 0
        async with asyncio.timeout(IDLE_SECONDS):
            if not self._unread and not await self._receive():
                return False
        self.is_idle = False
        environment = await self._read_request()
        is_refused = REFUSAL_KEY in environment
        if is_refused:
            self._unread.clear()
        self._hold(int(environment["CONTENT_LENGTH"]))
        try:
            reply = await self._views.answer(environment, self.is_open, self._enter_view)
        finally:
            self._others.leave_view(self)
        is_last = is_refused or self._others.is_closing or is_last_request(environment)
        data = reply.encoded(is_last=is_last)
        del environment, reply  # a slow reader should keep only what is counted in memory
        self._hold(len(data))
        await self._send(data)
        self._hold(0)
        if is_refused:
            await self._linger()
        return not is_last

    def _hold(self, size: int) -> None:
        """Count this many bytes of a body or a reply as held, beside the unread ones."""
        self._others.hold(self, size + len(self._unread))

    def _enter_view(self, environment: Environment) -> None:
        """Let the request go to its view, but without its body if the views hold too many bytes already."""
        if not self._others.has_room_in_view(self):
            refusal = Busy(Message("workers.queue-full"))
            environment.update({REFUSAL_KEY: refusal, "wsgi.input": BytesIO(), "CONTENT_LENGTH": "0"})
            self._hold(0)
        self._others.enter_view(self)

    async def _read_request(self) -> Environment:
        """Give the WSGI environment. For a request that is broken or past a limit, it holds the error."""
        http = h11.Connection(h11.SERVER)
        request, server = UNREAD_REQUEST, self._socket.getsockname()
        try:
            async with asyncio.timeout(READ_SECONDS):
                head = RequestHead(self._unread)
                while not head.is_whole():
                    self._hold(0)
                    if not await self._receive():
                        raise ConnectionAbortedError
                request = head.read_with(http)
                head.check_line()
                body = await self._read_body(http, request)
            return wsgi_environment(request, body, self._peer, server)
        except KabeError as error:
            refusal = error.with_traceback(None)  # which would keep the body in memory
        except (BrokenBody, TimeoutError):
            if request is UNREAD_REQUEST or not self._views.has_time_for_cut_short():
                raise ConnectionAbortedError from None
            refusal = KabeError(Message("http.body.cut-short"))
        return {**wsgi_environment(request, b"", self._peer, server), REFUSAL_KEY: refusal}

    async def _read_body(self, http: h11.Connection, request: h11.Request) -> bytes:
        """Read the body. Raises BrokenBody, or TooLarge as soon as it is known to be past a limit."""
        body = RequestBody(request)
        if http.they_are_waiting_for_100_continue and not body.is_whole:
            await self._send(CONTINUE)
        while not body.is_whole:
            self._hold(len(body.data))
            if not (self._unread and await self._take_part(body)) and not await self._receive():
                raise BrokenBody
        return bytes(body.data)

    async def _take_part(self, body: RequestBody) -> bool:
        """Move some of the unread bytes to the body, and say whether any could be moved.

        Chunks are costly to read, so each round of the loop reads those of only one connection of a client.
        """
        if not body.is_chunked:
            return body.take_from(self._unread)
        async with self._others.chunk_turn(self):
            await asyncio.sleep(0)
            return body.take_from(self._unread)

    async def _receive(self) -> bool:
        """Add what comes next to the unread bytes. Say whether anything came before the client closed."""
        # Even a pause of 0 keeps a client that always has more to say from stopping the loop.
        await asyncio.sleep(PAUSES[min(self._small_parts, len(PAUSES) - 1)])
        part = await self._loop.sock_recv(self._socket, PART_BYTES)
        self._small_parts = self._small_parts + 1 if len(part) < SMALL_PART_BYTES else 0
        self._unread += part
        return bool(part)

    async def _send(self, data: bytes) -> None:
        sent = 0
        with contextlib.suppress(BlockingIOError):
            sent = self._socket.send(data)  # most replies fit at once, and need no timer
        for start in range(sent, len(data), PART_BYTES):
            async with asyncio.timeout(WRITE_SECONDS):
                await self._loop.sock_sendall(self._socket, memoryview(data)[start : start + PART_BYTES])

    async def _linger(self) -> None:
        """Read on briefly. Closing with unread bytes resets the connection, and would lose the reply."""
        self._socket.shutdown(socket.SHUT_WR)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while await self._receive():
                    self._unread.clear()
