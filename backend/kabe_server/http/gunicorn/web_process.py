"""gunicorn's threaded worker, made safe against clients that stall or never stop sending."""

import contextlib
import socket
import struct
import time
from multiprocessing.connection import wait
from typing import Any, Self

from gunicorn.http.errors import InvalidResponseHeader, ParseException
from gunicorn.workers.gthread import ThreadWorker

from kabe_server.settings import MAX_BODY_BYTES

READ_SECONDS = 10.0
"""For a whole request, headers and body."""
WRITE_SECONDS = 30
LINGER_SECONDS = 2.0
DRAINED_BYTES = 65536
"""How much of an unread body gunicorn skips by itself."""


class ClientSocket(socket.socket):
    """Reads as closed from `read_by` on. gunicorn has no time limit of its own on a request."""

    read_by = 0.0
    may_be_sending = False

    @classmethod
    def adopt(cls, plain: socket.socket) -> Self:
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
        try:
            return bool(super().recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
        except OSError as error:
            return isinstance(error, BlockingIOError)

    def hang_up(self) -> None:
        """To close on unread bytes resets the connection, and a client still sending would lose the reply."""
        if self.may_be_sending:
            self.read_by = time.monotonic() + LINGER_SECONDS
            with contextlib.suppress(OSError):
                self.shutdown(socket.SHUT_WR)
                while self.recv(DRAINED_BYTES):
                    pass
        self.read_by = 0  # or gunicorn would linger too, in the one thread that accepts connections


class WebWorker(ThreadWorker):  # type: ignore[misc]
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
        """Answer what is not HTTP like any other error, where gunicorn writes HTML and logs the address."""
        from kabe_server.http.problems import problem

        if not isinstance(exc, ParseException) or isinstance(exc, InvalidResponseHeader):
            super().handle_error(req, client, addr, exc)
            return
        reply = problem("bad-request", f"this is not valid HTTP: {str(exc)[:200]}")
        reply.headers["Connection"] = "close"
        client.may_be_sending = True
        with contextlib.suppress(OSError):
            client.sendall(f"HTTP/1.1 {reply.status}\r\n{reply.headers}".encode() + reply.get_data())
