"""What a picture's first bytes say, and the limits that they must keep before anything is decoded."""

import math
import struct
import warnings
from importlib.util import find_spec
from io import BytesIO
from typing import TYPE_CHECKING

from kabe_rules import BadPuzzle, TooLarge
from kabe_rules.text.message import Message
from kabe_server.errors import NotInstalled
from kabe_server.reading.pictures import picture_format
from kabe_server.settings import MAX_PICTURE_BYTES

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

MAX_PIXELS = 50_000_000
MAX_SIDE = 32_000
"""OpenCV cannot straighten a picture with a longer side."""
MAX_CELLS_ACROSS = 80
LARGE_PIXELS, MAX_PIXELS_PER_BYTE = 16_000_000, 400
"""A picture this large and this tightly compressed is nearly blank, and would only use up memory."""

READABLE = ("PNG", "JPEG", "WEBP")
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error)
"""Pillow raises any of these for a damaged file."""
MOST_HEADER_READS = 70_000
"""Pillow skips junk a byte at a time. This allows a JPEG's longest segment to be all padding."""


class _LimitedFile(BytesIO):
    """A file that fails once it has been read too many times."""

    reads_left: float = MOST_HEADER_READS

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads_left -= 1
        if self.reads_left < 0:
            raise OSError("the header does not end")
        return super().read(size)


def check_readable(data: bytes) -> str:
    """Name a picture's format, without parsing it. Raises BadPuzzle, TooLarge or NotInstalled."""
    found = picture_format(data)
    if found is None:
        raise BadPuzzle(Message("scanning.not-a-picture"))
    if found not in READABLE:
        raise BadPuzzle(Message("scanning.other-format", format=found))
    if len(data) > MAX_PICTURE_BYTES:
        raise TooLarge(Message("scanning.too-many-bytes", most=MAX_PICTURE_BYTES // 2**20))
    if not (find_spec("cv2") and find_spec("PIL")):
        raise NotInstalled(Message("scanning.not-installed"))
    return found


def open_picture(data: bytes) -> "ImageFile":
    """Read a picture's header and no more. Raises BadPuzzle, or TooLarge if it is past a limit."""
    found = check_readable(data)
    from PIL import Image

    if found == "WEBP":  # its decoder takes the memory for the whole picture as soon as it is opened
        _check_size(*_webp_size(data), len(data))
    file = _LimitedFile(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that is refused below
            image = Image.open(file, formats=[found])
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except DECODING_ERRORS:
        raise BadPuzzle(Message("scanning.damaged")) from None
    _check_size(image.width, image.height, len(data))
    file.reads_left = math.inf  # a PNG may have a chunk for each row
    return image


def _check_size(width: int, height: int, length: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise _too_many_pixels()
    if width * height > max(LARGE_PIXELS, MAX_PIXELS_PER_BYTE * length):
        raise TooLarge(Message("scanning.too-compressed", width=width, height=height))


def _too_many_pixels() -> TooLarge:
    return TooLarge(Message("scanning.too-many-pixels", most=MAX_PIXELS // 10**6, side=MAX_SIDE))


def _webp_size(data: bytes) -> tuple[int, int]:
    """Read the width and height from the first chunk, which has one of three layouts (RFC 9649)."""
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return int.from_bytes(data[26:28], "little") & 0x3FFF, int.from_bytes(data[28:30], "little") & 0x3FFF
