"""Reading the player's files, offering downloads, and copying to the clipboard."""

from __future__ import annotations

from browser import document, window

from kabe_rules.model.errors import KabeError, TooLarge
from kabe_rules.text.message import Message
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


LARGEST_FILE = 1 << 20
WORKBOOK_STARTS = ([0x50, 0x4B, 0x03, 0x04], [0xD0, 0xCF, 0x11, 0xE0])


async def read_text(file: Any, largest: int = LARGEST_FILE) -> str:
    """Return the text of a file in UTF-8, or in UTF-16 as Windows saves it. Raises KabeError."""
    if file.size > largest:
        raise TooLarge(Message("page.platform.file-too-large", most=largest, size=file.size))
    try:
        data = window.Uint8Array.new(await file.arrayBuffer())
    except Exception:  # a folder, or a file that has gone
        raise KabeError(Message("page.platform.file-unreadable")) from None
    start = [data[index] for index in range(min(4, data.length))]
    if start in WORKBOOK_STARTS:
        raise KabeError(Message("page.platform.file-is-workbook"))
    encoding = _encoding(start)
    try:
        return str(window.TextDecoder.new(encoding, {"fatal": True}).decode(data))
    except Exception:
        raise KabeError(Message("page.platform.file-not-text", encoding=encoding.upper())) from None


def _encoding(start: list[int]) -> str:
    """Without a byte-order mark, UTF-16 shows in the zero byte of its first character."""
    if start[:2] == [0xFE, 0xFF] or start[:1] == [0]:
        return "utf-16be"
    return "utf-16le" if start[:2] == [0xFF, 0xFE] or start[1:2] == [0] else "utf-8"


def text_blob(text: str, media_type: str = "text/plain") -> Any:
    return window.Blob.new([text], {"type": media_type})


def download(name: str, blob: Any) -> None:
    link = document.createElement("a")
    link.href = window.URL.createObjectURL(blob)
    link.download = name
    link.click()
    dom.later(lambda: window.URL.revokeObjectURL(link.href), 60)


async def copy(text: str) -> bool:
    """Put the text on the clipboard, and say whether the browser allowed it."""
    try:
        await window.navigator.clipboard.writeText(text)
    except Exception:  # refused, or the page is not on https
        return False
    return True
