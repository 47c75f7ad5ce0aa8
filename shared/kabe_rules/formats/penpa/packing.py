"""Between the lines of a drawing and the `p=` of its link."""

from __future__ import annotations

from kabe_rules.formats.penpa.deflate import Damaged, TooMuch, deflate, inflate
from kabe_rules.model.errors import BadPuzzle, TooLarge
from kabe_rules.text.message import Message

BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
BASE64_VALUES = {**{char: value for value, char in enumerate(BASE64)}, " ": 62, "-": 62, "_": 63}
"""Form decoding turns `+` into a space, and some sites write the alphabet that is safe in addresses."""
MOST_PACKED = 300_000
MOST_UNPACKED = 1 << 20
ALWAYS_ALLOWED = 1 << 16
MOST_RATIO = 50
"""Past ALWAYS_ALLOWED bytes, a link may unpack to this many times its length. Real ones reach about 5."""
SHORT_KEYS = (
    "9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage Nnumber Ysymbol Pspecial Bboard "
    "Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline 2freelineE Tthermo 3arrows Ddirection "
    "0squareframe 5polygon 4deletelineE 6killercages 7nobulbthermo ___a"
)
"""Penpa+ writes each of these JSON keys as `z` and the character before it here."""
SUBSTITUTIONS = [("z", "zZ"), *[(f'"{key[1:]}"', "z" + key[0]) for key in SHORT_KEYS.split()], ("null", "zO")]


def damaged() -> BadPuzzle:
    return BadPuzzle(Message("format.penpa.damaged"))


def unpacked(data: str) -> list[str]:
    """Return the lines in base64 data. What follows the data, such as a full stop, is left out."""
    if len(data) > MOST_PACKED:
        raise TooLarge(Message("format.penpa.too-long", most=MOST_PACKED))
    most = min(MOST_UNPACKED, ALWAYS_ALLOWED + MOST_RATIO * len(data))
    try:
        text = bytes(inflate(_from_base64(data), most)).decode("utf-8")
    except (Damaged, UnicodeDecodeError):
        raise damaged() from None
    except TooMuch:
        raise TooLarge(Message("format.penpa.too-compressed", most=most)) from None
    if '"surface"' not in text:  # Some links have no substitutions.
        for long, short in SUBSTITUTIONS[::-1]:
            text = text.replace(short, long)
        if len(text) > 2 * most:
            raise TooLarge(Message("format.penpa.too-compressed", most=most))
    return text.split("\n")


def packed(lines: list[str]) -> str:
    text = "\n".join(lines)
    for long, short in SUBSTITUTIONS:
        text = text.replace(long, short)
    return _to_base64(deflate(list(text.encode("utf-8"))))


def _from_base64(text: str) -> list[int]:
    data = []
    held = count = 0
    for char in text:
        if char not in BASE64_VALUES:
            break
        held = (held & 0xFF) << 6 | BASE64_VALUES[char]
        count += 6
        if count >= 8:
            count -= 8
            data.append(held >> count & 0xFF)
    return data


def _to_base64(data: list[int]) -> str:
    padding = -len(data) % 3
    data = data + [0] * padding
    triples = [data[at] << 16 | data[at + 1] << 8 | data[at + 2] for at in range(0, len(data), 3)]
    text = "".join([BASE64[triple >> shift & 63] for triple in triples for shift in (18, 12, 6, 0)])
    return text[: len(text) - padding] + "=" * padding
