"""From the bytes that people send or save to what the rules package reads."""

import codecs
import json
from typing import Any

from kabe_rules import BadPuzzle, KabeError

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode_text(data: bytes) -> str:
    """UTF-8, or UTF-16 or UTF-32 as Windows saves them. Raises KabeError for anything else."""
    if data.startswith(SPREADSHEET_STARTS):
        raise KabeError("this is a workbook or an archive, not text; save the sheet as CSV")
    encoding = next((name for mark, name in BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None:
        # Without a mark, UTF-16 shows in the zero byte of its first, ASCII, character.
        encoding = {(False, True): "utf-16-le", (True, False): "utf-16-be"}.get(
            (data[:1] == b"\0", data[1:2] == b"\0"), "utf-8"
        )
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        name = encoding.upper()
        raise KabeError(f"byte {error.start + 1} is not valid {name}; save the text as UTF-8") from None


def decode_source(source: bytes | str) -> str | dict[str, Any]:
    """The object if the source is JSON, else its text: either is ready for `kabe_rules.parse`."""
    text = decode_text(source) if isinstance(source, bytes) else source.removeprefix("\ufeff")
    if not text.lstrip().startswith("{"):
        return text
    try:
        data: dict[str, Any] = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadPuzzle(
            f"the JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}"
        ) from None
    except RecursionError:
        raise BadPuzzle("the JSON is nested too deeply") from None
    except ValueError:
        raise BadPuzzle("the JSON holds a number with too many digits") from None
    return data
