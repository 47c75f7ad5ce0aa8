"""Numbers and bits as the text formats write them."""

from __future__ import annotations

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
HUGE = 10**15


def is_digits(text: str) -> bool:
    """Tell whether the text is ASCII digits. `str.isdigit` alone also accepts superscripts and the like."""
    return text.isascii() and text.isdigit()


def whole_number(digits: str) -> int:
    """Read decimal digits. The value is capped at HUGE, so that an endless number costs no time."""
    digits = digits.lstrip("0")
    return HUGE if len(digits) > 15 else int(digits or "0")


def is_base(text: str, base: int) -> bool:
    """Tell whether the text is lower-case digits of this base."""
    return text != "" and all(char in DIGITS[:base] for char in text)


def pack_bits(bits: list[int], per_digit: int) -> str:
    """Write bits as digits. The first bit is the highest, and the last digit is padded with zeros."""
    text = "".join(["1" if bit else "0" for bit in bits]) + "0" * (-len(bits) % per_digit)
    return "".join([DIGITS[int(text[at : at + per_digit], 2)] for at in range(0, len(text), per_digit)])


def unpack_bits(digits: str, per_digit: int, count: int) -> list[int]:
    """Read the first `count` bits of the digits that `pack_bits` wrote."""
    places = range(per_digit - 1, -1, -1)
    return [DIGITS.index(digit) >> place & 1 for digit in digits for place in places][:count]


def digits_needed(bit_count: int, per_digit: int) -> int:
    return (bit_count + per_digit - 1) // per_digit
