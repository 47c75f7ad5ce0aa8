"""The web process: gunicorn's threaded worker, made safe against clients that stall or never stop."""

import contextlib
import socket
import struct
import time
from multiprocessing.connection import wait
from typing import Any, Self

from gunicorn.http.errors import InvalidResponseHeader, ParseException
from gunicorn.workers.gthread import ThreadWorker

from kabe_rules.text.message import Message
from kabe_server.settings import MAX_BODY_BYTES

READ_SECONDS = 10.0
"""A whole request, with its headers and body, must arrive within this time."""
WRITE_SECONDS = 30
LINGER_SECONDS = 2.0
DRAINED_BYTES = 65536
"""How much of an unread body gunicorn skips by itself."""


class ClientSocket(socket.socket):
    """A client's connection, which reads as closed once the time `read_by` has passed.

    gunicorn has no time limit of its own on a request, so a slow client could hold a thread for ever.
    """

    read_by = 0.0
    may_be_sending = False

    @classmethod
    def adopt(cls, plain: socket.socket) -> Self:
        """Take over a plain socket, and put a time limit on its writes."""
        client = cls(fileno=plain.detach())
        # In the kernel: Python's own time-outs cost extra system calls on every read and write.
        client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", WRITE_SECONDS, 0))
        return client

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        while (remaining := self.read_by - time.monotonic()) > 0:
            try:
                return super().recv(size, flags | socket.MSG_DONTWAIT)
            except BlockingIOError:
                wait([self], remaining)
        return b""

    def is_connected(self) -> bool:
        """Say whether the client is still there, without consuming anything that it sent."""
        try:
            return bool(super().recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
        except OSError as error:
            return isinstance(error, BlockingIOError)

    def hang_up(self) -> None:
        """Prepare to close, by briefly reading on from a client that may still be sending.

        Closing with unread bytes resets the connection, and the client would lose the reply.
        """
        if self.may_be_sending:
            self.read_by = time.monotonic() + LINGER_SECONDS
            with contextlib.suppress(OSError):
                self.shutdown(socket.SHUT_WR)
                while self.recv(DRAINED_BYTES):
                    pass
        self.read_by = 0  # or gunicorn would linger too, in the one thread that accepts connections


class WebProcess(ThreadWorker):  # type: ignore[misc]
    """Gives each connection a ClientSocket, and each request a deadline to arrive by."""

    def handle(self, conn: Any) -> Any:
        if not isinstance(conn.sock, ClientSocket):
            conn.sock = ClientSocket.adopt(conn.sock)
        conn.sock.read_by = time.monotonic() + READ_SECONDS
        keep_open = super().handle(conn)
        if not keep_open:
            conn.sock.hang_up()
        return keep_open

    def handle_request(self, req: Any, conn: Any) -> Any:
        headers = dict(req.headers)
        length = int(headers.get("CONTENT-LENGTH", 0))
        if "TRANSFER-ENCODING" in headers or length > MAX_BODY_BYTES:
            req.force_close()  # we may stop reading, and then cannot tell where the next request starts
        conn.sock.may_be_sending = req.must_close or length > DRAINED_BYTES
        return super().handle_request(req, conn)

    def handle_error(self, req: Any, client: ClientSocket, addr: Any, exc: Exception) -> None:
        """Answer what is not HTTP like any other error. gunicorn would write HTML and log the address."""
        from kabe_server.http.problems import problem  # the master process never loads Flask

        if not isinstance(exc, ParseException) or isinstance(exc, InvalidResponseHeader):
            super().handle_error(req, client, addr, exc)
            return
        reply = problem("bad-request", Message("http.not-http", reason=str(exc)[:200]))
        reply.headers["Connection"] = "close"
        client.may_be_sending = True
        with contextlib.suppress(OSError):
            client.sendall(f"HTTP/1.1 {reply.status}\r\n{reply.headers}".encode() + reply.get_data())
