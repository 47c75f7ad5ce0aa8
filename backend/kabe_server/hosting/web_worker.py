"""gunicorn's threaded worker, made safe against clients that stall or never stop sending."""

import contextlib
import socket
import time
from typing import Any

from gunicorn.http.errors import InvalidResponseHeader, ParseException
from gunicorn.workers.gthread import ThreadWorker

from kabe_server.settings import MAX_BODY_BYTES

READ_SECONDS = 10.0
"""For a whole request, headers and body."""
WRITE_SECONDS = 60.0
LINGER_SECONDS = 2.0


class ClientSocket(socket.socket):
    """Reads as closed from `read_by` on. gunicorn has no time limit of its own on a request."""

    read_by = 0.0
    may_be_sending = False

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        remaining = self.read_by - time.monotonic()
        if remaining <= 0:
            return b""
        try:
            return self._recv_within(remaining, size, flags)
        except TimeoutError:
            return b""

    def is_connected(self) -> bool:
        try:
            return bool(self._recv_within(0, 1, socket.MSG_PEEK))
        except OSError as error:
            return isinstance(error, BlockingIOError)

    def hang_up(self) -> None:
        """To close on unread bytes resets the connection, and a client still sending would lose the reply."""
        if self.may_be_sending:
            self.read_by = time.monotonic() + LINGER_SECONDS
            with contextlib.suppress(OSError):
                self.shutdown(socket.SHUT_WR)
                while self.recv(65536):
                    pass
        self.read_by = 0  # or gunicorn would linger too, in the one thread that accepts connections

    def _recv_within(self, seconds: float, size: int, flags: int) -> bytes:
        self.settimeout(seconds)
        try:
            return super().recv(size, flags)
        finally:
            self.settimeout(WRITE_SECONDS)


class WebWorker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> Any:
        if not isinstance(conn.sock, ClientSocket):
            conn.sock = ClientSocket(fileno=conn.sock.detach())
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
        conn.sock.may_be_sending = req.must_close or length > 65536
        return super().handle_request(req, conn)

    def handle_error(self, req: Any, client: ClientSocket, addr: Any, exc: Exception) -> None:
        """Answer what is not HTTP like any other error, where gunicorn writes HTML and logs the address."""
        from kabe_server.api.problems import problem

        if not isinstance(exc, ParseException) or isinstance(exc, InvalidResponseHeader):
            super().handle_error(req, client, addr, exc)
            return
        reply = problem("bad-request", f"this is not valid HTTP: {str(exc)[:200]}")
        reply.headers["Connection"] = "close"
        client.may_be_sending = True
        with contextlib.suppress(OSError):
            client.sendall(f"HTTP/1.1 {reply.status}\r\n{reply.headers}".encode() + reply.get_data())
