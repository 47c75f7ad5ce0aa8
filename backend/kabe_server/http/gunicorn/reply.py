"""Getting a whole reply from the WSGI application, and writing it as HTTP/1.1."""

from collections.abc import Callable
from email.utils import formatdate
from typing import NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

CONTINUE = b"HTTP/1.1 100 Continue\r\n\r\n"
WITHOUT_BODY = ("204", "304")


class Reply(NamedTuple):
    """A reply just as the application made it. Werkzeug has refused any header that holds a line end."""

    status: str
    headers: list[tuple[str, str]]
    body: bytes

    def encoded(self, *, is_last: bool) -> bytes:
        lines = [f"HTTP/1.1 {self.status}", *map(": ".join, self.headers), f"Date: {formatdate(usegmt=True)}"]
        has_length = any(name.lower() == "content-length" for name, _ in self.headers)
        if not has_length and not self.status.startswith(WITHOUT_BODY):
            lines.append(f"Content-Length: {len(self.body)}")
        if is_last:
            lines.append("Connection: close")
        return "\r\n".join([*lines, "\r\n"]).encode("latin-1") + self.body


def reply_of(application: WSGIApplication, environment: WSGIEnvironment) -> Reply:
    """Call the application as PEP 3333 asks. Nothing is sent before it ends, so its last status counts."""
    starts: list[tuple[str, list[tuple[str, str]]]] = []
    parts: list[bytes] = []

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Callable[[bytes], None]:
        starts.append((status, headers))
        return parts.append

    body = application(environment, start_response)
    try:
        parts.extend(body)
    finally:
        if hasattr(body, "close"):
            body.close()
    return Reply(*starts[-1], b"".join(parts))


def is_last_request(environment: WSGIEnvironment) -> bool:
    """Say whether the client expects the connection to close after the reply."""
    options = [option.strip() for option in environment.get("HTTP_CONNECTION", "").lower().split(",")]
    return "close" in options or environment["SERVER_PROTOCOL"] < "HTTP/1.1"
