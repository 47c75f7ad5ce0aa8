"""Turning bytes into the text or JSON object that the rules package reads."""

import codecs
import json
from typing import Any

from kabe_rules import BadPuzzle, KabeError
from kabe_rules.formats.characters import unfenced
from kabe_rules.formats.detection import is_json_object
from kabe_rules.formats.starts import puzzle_starts
from kabe_rules.model.errors import SeveralPuzzles
from kabe_rules.text.message import Message
from kabe_server.reading.pictures import picture_format

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def encoding_of(start: bytes) -> str:
    """Tell UTF-8 from UTF-16 and UTF-32, as Windows saves them, by a file's first bytes."""
    if start.startswith(SPREADSHEET_STARTS):
        raise KabeError(Message("reading.workbook"))
    if found := picture_format(start):
        raise KabeError(Message("reading.picture", format=found))
    for mark, encoding in BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of its first, ASCII, character.
    if start[:2].count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def decode_text(data: bytes) -> str:
    """Decode a file. Raises KabeError if it is not text in an encoding that `encoding_of` knows."""
    encoding = encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise KabeError(
            Message("reading.bad-byte", byte=error.start + 1, encoding=encoding.upper())
        ) from None


def decode_source(source: bytes | str) -> str | dict[str, Any]:
    """Give the object if the source is JSON, and else its text. `kabe_rules.parse` takes either."""
    text = unfenced(decode_text(source) if isinstance(source, bytes) else source.removeprefix("\ufeff"))
    opening = text.lstrip()[:1]
    # A list of rows, and the sections of a janko.at page, are the text reader's.
    if not is_json_object(text) and not (opening == "[" and "{" in text):
        return text
    try:
        data = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        if opening == "[":  # as a janko.at page begins
            return text
        if error.msg == "Extra data" and _opens_puzzle(text[error.pos :]):
            raise SeveralPuzzles from None
        raise BadPuzzle(
            Message("reading.broken-json", line=error.lineno, column=error.colno, reason=error.msg)
        ) from None
    except RecursionError:
        raise BadPuzzle(Message("reading.deep-json")) from None
    except ValueError:
        raise BadPuzzle(Message("reading.long-number")) from None
    if not isinstance(data, dict):
        raise BadPuzzle(Message("reading.json-list"))
    return data


def _opens_puzzle(text: str) -> bool:
    """Say whether a second puzzle begins at the start of the text."""
    return text.startswith("{") or bool(puzzle_starts(text.splitlines()[:1]))


def _number(text: str) -> int | float:
    """Read 2.0 as 2, as a browser does, since JSON has only one type of number."""
    number = float(text)
    return int(number) if number.is_integer() else number
