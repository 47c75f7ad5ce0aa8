"""Text as people really save and paste it, and the digits inside it."""

from __future__ import annotations

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
HUGE = 10**15

_FULL_WIDTH_OFFSET = 0xFEE0
_PLAIN = {
    0x00D7: "x",
    0x2026: "...",  # autocorrect joins three full stops
    0x2028: "\n",
    0x2029: "\n",
    0x0085: "\n",
    0x2212: "-",
    **dict.fromkeys(range(0x2010, 0x2015), "-"),
    **dict.fromkeys((0x201C, 0x201D), '"'),
    **dict.fromkeys((0x00A0, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B)), " "),
    **dict.fromkeys((0xFEFF, 0x00AD, 0x2060, *range(0x200B, 0x2010)), ""),
    **{code: chr(code - _FULL_WIDTH_OFFSET) for code in range(0xFF01, 0xFF5F)},
}


def cleaned(text: str) -> str:
    """The text with plain line ends, spaces, dashes and digits, and without invisible marks."""
    # Python's csv module ends its lines with CR CR LF on Windows, unless told not to.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\x00")
    return text if text.isascii() else "".join([_PLAIN.get(ord(char), char) for char in text])


def unfenced(text: str) -> str:
    """The text without the code fence that a chat or a forum puts round it."""
    lines = text.strip().split("\n") if text.lstrip().startswith("```") else []
    return "\n".join(lines[1:-1]) if len(lines) > 2 and lines[-1].strip() == "```" else text


def is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


def whole_number(digits: str) -> int:
    """The value of decimal digits, capped so that endless ones cost nothing."""
    digits = digits.lstrip("0")
    return HUGE if len(digits) > 15 else int(digits or "0")


def is_base(text: str, base: int) -> bool:
    """Whether the text is lower-case digits of this base."""
    return text != "" and all(char in DIGITS[:base] for char in text)


def packed(bits: list[int], per_digit: int) -> str:
    """Bits as digits, the first bit highest, padded with zeros on the right."""
    text = "".join(["1" if bit else "0" for bit in bits]) + "0" * (-len(bits) % per_digit)
    return "".join([DIGITS[int(text[at : at + per_digit], 2)] for at in range(0, len(text), per_digit)])


def unpacked(digits: str, per_digit: int, count: int) -> list[int]:
    places = range(per_digit - 1, -1, -1)
    return [DIGITS.index(digit) >> place & 1 for digit in digits for place in places][:count]


def digits_needed(bit_count: int, per_digit: int) -> int:
    return (bit_count + per_digit - 1) // per_digit


def with_gaps(tokens: list[str], letters: str) -> str:
    """Join tokens, writing each run of empty ones with `letters`, which stand for 1, 2, 3... of them."""
    pieces = []
    gap = 0
    for token in tokens:
        if gap and (token or gap == len(letters)):
            pieces.append(letters[gap - 1])
            gap = 0
        if token:
            pieces.append(token)
        else:
            gap += 1
    return "".join(pieces) + (letters[gap - 1] if gap else "")


def percent_decoded(text: str) -> str:
    """Undo percent-encoding of ASCII text, once. Unlike form decoding, this leaves `+` alone."""
    first, *rest = text.split("%")
    pieces = [first]
    for piece in rest:
        code = int(piece[:2], 16) if len(piece) > 1 and is_base(piece[:2].lower(), 16) else 0
        pieces.append(chr(code) + piece[2:] if 32 <= code < 127 or code in (9, 10, 13) else "%" + piece)
    return "".join(pieces)
