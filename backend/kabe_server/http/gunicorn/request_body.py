"""Gathering a request's body, within its limits.

h11 could do this, but it takes 10 microseconds for each chunk, and some clients send each token as one.
"""

import re

import h11

from kabe_rules import TooLarge
from kabe_rules.text.message import Message
from kabe_server.http.gunicorn.request_head import BLANK_LINE, LONGEST_HEAD
from kabe_server.settings import MAX_BODY_BYTES, MAX_PICTURE_BYTES

MOST_CHUNKS = 150_000
"""A request for the largest board has under 100,000 tokens of JSON."""
UNUSUAL_CHUNK_WEIGHT = 5
"""A chunk with padding or an extension counts as this many, since it cannot be read together with others."""
STEP_BYTES = 8192
SMALL_SIZES = range(1, 64)
FLAGS = re.DOTALL | re.IGNORECASE
SMALL_CHUNKS = re.compile(b"(?:%b)*+" % b"|".join(b"%x\r\n.{%d}\r\n" % (n, n) for n in SMALL_SIZES), FLAGS)
SMALL_CHUNK_DATA = re.compile(
    b"[0-9a-f]+\r\n(%b)\r\n" % b"|".join(b"(?<=\n%x\r\n).{%d}" % (n, n) for n in SMALL_SIZES), FLAGS
)
"""This finds each chunk's data in a run that SMALL_CHUNKS has matched, after a line end."""
SIZE_LINE = re.compile(rb"(?=[0-9a-f])(0*+)([0-9a-f]{0,20})(;[^\r\n]*|[ \t]*)\r\n", FLAGS)


class BrokenBody(Exception):
    """The body ended early, or its chunks are not as HTTP has them."""


class RequestBody:
    """The body that follows a request's head. It is taken from the front of the connection's buffer."""

    def __init__(self, request: h11.Request) -> None:
        """Raises TooLarge if the request promises more than its route takes."""
        headers = dict(request.headers)
        is_scan = request.target.partition(b"?")[0].endswith(b"/scan")
        self.data = bytearray()
        self.is_chunked = b"transfer-encoding" in headers  # h11 has refused every other encoding
        self._most = MAX_PICTURE_BYTES if is_scan else MAX_BODY_BYTES
        self._promised = int(headers.get(b"content-length", 0))
        """The length that `data` has once the body, or the present chunk, is whole."""
        self._chunks = 0
        self._is_in_chunk = self._is_in_trailer = False
        self.is_whole = not self.is_chunked and not self._promised
        self._check_limits()

    def take_from(self, unread: bytearray) -> bool:
        """Take about a millisecond's work from the buffer. Say whether there was anything to take.

        Raises TooLarge or BrokenBody.
        """
        before = len(unread)
        if not self.is_chunked:
            self.is_whole = self._take_promised(unread)
        else:
            while not self.is_whole and before - len(unread) < STEP_BYTES and self._take_next(unread):
                self._check_limits()
        return len(unread) < before

    def _take_next(self, unread: bytearray) -> bool:
        """Take the next part of a chunked body, and say whether all of that part had come."""
        if self._is_in_trailer:
            return self._take_trailer(unread)
        if self._is_in_chunk:
            return self._take_promised(unread) and self._take_chunk_end(unread)
        return self._take_small_chunks(unread) or self._take_size_line(unread)

    def _take_promised(self, unread: bytearray) -> bool:
        missing = self._promised - len(self.data)
        self.data += unread[:missing]
        del unread[:missing]
        return len(self.data) == self._promised

    def _take_small_chunks(self, unread: bytearray) -> bool:
        """Take a run of small chunks at once, which is ten times as fast as taking each."""
        run = SMALL_CHUNKS.match(unread, 0, STEP_BYTES)
        if not run or not run.end():
            return False
        parts = SMALL_CHUNK_DATA.findall(b"\n" + run[0])
        self.data += b"".join(parts)
        self._chunks += len(parts)
        del unread[: run.end()]
        return True

    def _take_size_line(self, unread: bytearray) -> bool:
        end = unread.find(b"\n", 0, LONGEST_HEAD) + 1
        if not end and len(unread) < LONGEST_HEAD:
            return False
        if not (line := SIZE_LINE.fullmatch(unread, 0, end)):
            raise BrokenBody
        zeros, digits, extension = line.groups()
        self._promised = len(self.data) + int(digits or b"0", 16)
        if digits:
            self._is_in_chunk = True
            self._chunks += UNUSUAL_CHUNK_WEIGHT if zeros or extension else 1
        else:
            self._is_in_trailer = True
            end -= 1  # the line's end may be the first half of the blank line
        del unread[:end]
        return True

    def _take_chunk_end(self, unread: bytearray) -> bool:
        if not b"\r\n".startswith(unread[:2]):
            raise BrokenBody
        if len(unread) < 2:
            return False
        del unread[:2]
        self._is_in_chunk = False
        return True

    def _take_trailer(self, unread: bytearray) -> bool:
        """Pass over any headers that follow the last chunk."""
        if end := BLANK_LINE.search(unread, 0, LONGEST_HEAD):
            del unread[: end.end()]
            self.is_whole = True
        elif len(unread) >= LONGEST_HEAD:
            raise BrokenBody
        return self.is_whole

    def _check_limits(self) -> None:
        if max(self._promised, len(self.data)) > self._most:
            raise TooLarge(Message("http.body.too-large", most=self._most))
        if self._chunks > MOST_CHUNKS:
            raise TooLarge(Message("http.body.many-chunks", most=MOST_CHUNKS))
