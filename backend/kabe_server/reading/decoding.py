"""From the bytes that people send or save to what the rules package reads."""

import codecs
import json
from typing import Any

from kabe_rules import BadPuzzle, KabeError
from kabe_rules.formats.characters import unfenced
from kabe_rules.formats.starts import puzzle_starts
from kabe_rules.model.errors import SeveralPuzzles

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def encoding_of(start: bytes) -> str:
    """UTF-8, or UTF-16 or UTF-32 as Windows saves them, judged by a file's first bytes."""
    if start.startswith(SPREADSHEET_STARTS):
        raise KabeError("this is a workbook or an archive, not text; save the sheet as CSV")
    for mark, encoding in BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of its first, ASCII, character.
    if start[:2].count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def decode_text(data: bytes) -> str:
    """Raises KabeError if the bytes are not text in an encoding that `encoding_of` knows."""
    encoding = encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        name = encoding.upper()
        raise KabeError(f"byte {error.start + 1} is not valid {name}; save the text as UTF-8") from None


def decode_source(source: bytes | str) -> str | dict[str, Any]:
    """The object if the source is JSON, else its text: either is ready for `kabe_rules.parse`."""
    text = unfenced(decode_text(source) if isinstance(source, bytes) else source.removeprefix("\ufeff"))
    opening = text.lstrip()[:1]
    if opening not in ("{", "["):
        return text
    try:
        data = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        if opening == "[":  # as a janko.at page begins
            return text
        if error.msg == "Extra data" and _opens_puzzle(text[error.pos :]):
            raise SeveralPuzzles from None
        raise BadPuzzle(
            f"the JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}"
        ) from None
    except RecursionError:
        raise BadPuzzle("the JSON is nested too deeply") from None
    except ValueError:
        raise BadPuzzle("the JSON holds a number with too many digits") from None
    if not isinstance(data, dict):
        raise BadPuzzle("this is a JSON list, where one JSON object is needed")
    return data


def as_request(source: str | dict[str, Any]) -> dict[str, Any]:
    """The fields of a request: an object with `puzzle` is one, and any other source is the puzzle itself."""
    if not isinstance(source, dict) or "puzzle" not in source:
        return {"puzzle": source}
    puzzle = source["puzzle"]
    return {**source, "puzzle": decode_source(puzzle) if isinstance(puzzle, str) else puzzle}


def _opens_puzzle(text: str) -> bool:
    return text.startswith("{") or bool(puzzle_starts(text.splitlines()[:1]))


def _number(text: str) -> int | float:
    """JSON has one type of number, so 2.0 is 2, as it is in a browser."""
    number = float(text)
    return int(number) if number.is_integer() else number
