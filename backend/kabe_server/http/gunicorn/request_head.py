"""Gathering a request's line and headers, within their limits."""

import re
from urllib.parse import quote_from_bytes, urlsplit

import h11

from kabe_rules import KabeError
from kabe_rules.text.message import Message

LONGEST_LINE = 4094
LONGEST_HEAD = 32 * 1024
MOST_HEADERS = 100
BLANK_LINE = re.compile(rb"\n\r?\n")
NOT_ASCII = re.compile(rb"[\x80-\xff]+")


class RequestHead:
    """The start of a request. h11 sees it only once it is whole and within limits, which h11 lacks."""

    def __init__(self, unread: bytearray) -> None:
        self._data = unread
        """The connection's buffer, which grows as more arrives."""
        self._end = self._line_bytes = 0

    def is_whole(self) -> bool:
        """Say whether the head has ended. Raises KabeError if it is past a limit, or is plainly not HTTP."""
        if self._data.startswith((b"\r", b"\n")):
            self._data[:] = self._data.lstrip(b"\r\n")
        if self._data and not self._data[:1].isalpha():
            raise KabeError(Message("http.not-http", reason=ascii(self._data[:40].decode("latin-1"))))
        self._line_bytes = len(self._data[:LONGEST_HEAD].partition(b"\n")[0])
        end = BLANK_LINE.search(self._data, 0, LONGEST_HEAD)
        size = end.start() if end else len(self._data)
        if size >= LONGEST_HEAD or self._data.count(b"\n", 0, size) > MOST_HEADERS:
            self.check_line()
            raise KabeError(Message("http.long-headers", most=MOST_HEADERS, bytes=LONGEST_HEAD))
        self._end = end.end() if end else 0
        return bool(end)

    def check_line(self) -> None:
        """Raise KabeError if the first line is too long, as it is when a large puzzle is in the query."""
        if self._line_bytes > LONGEST_LINE + 1:
            raise KabeError(Message("http.long-address", most=LONGEST_LINE))

    def read_with(self, http: h11.Connection) -> h11.Request:
        """Move the head from the buffer to h11, and give the request. Raises KabeError if it is not valid."""
        line, _, rest = bytes(self._data[: self._end]).partition(b"\n")
        del self._data[: self._end]
        # curl sends the letters of an address as they were typed, which h11 would refuse.
        line = NOT_ASCII.sub(lambda found: quote_from_bytes(found[0]).encode(), line)
        http.receive_data(line + b"\n" + rest)
        try:
            request = http.next_event()
            assert isinstance(request, h11.Request)
            if not request.target.startswith(b"/"):
                urlsplit(request.target)
            if {b"content-length", b"transfer-encoding"} <= dict(request.headers).keys():
                raise ValueError("Content-Length with Transfer-Encoding")  # a proxy might obey the other
        except (h11.RemoteProtocolError, ValueError) as error:
            raise KabeError(Message("http.not-http", reason=str(error)[:200])) from None
        return request
