"""Cleaning up text as people really save and paste it, and the escapes that the formats share."""

from __future__ import annotations

from kabe_rules.model.errors import TooLarge
from kabe_rules.notation.digits import is_base
from kabe_rules.text.message import Message

MOST_ESCAPES = 100_000
"""A link to the largest board, with all its marks, has under a third as many."""
_FULL_WIDTH_OFFSET = 0xFEE0
_ASCII_FORMS = {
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
    """Make line ends, spaces, dashes and digits plain, and remove invisible characters."""
    # Python's csv module ends its lines with CR CR LF on Windows, unless told not to.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\x00")
    for char in () if text.isascii() else set(text):
        if ord(char) in _ASCII_FORMS:
            text = text.replace(char, _ASCII_FORMS[ord(char)])
    return text


def unfenced(text: str) -> str:
    """Remove the code fence that a chat or a forum puts round a text."""
    lines = text.strip().split("\n") if text.lstrip().startswith("```") else []
    return "\n".join(lines[1:-1]) if len(lines) > 2 and lines[-1].strip() == "```" else text


def with_gaps(tokens: list[str], letters: str) -> str:
    """Join the tokens, with a letter for each run of empty ones. The nth of `letters` stands for n."""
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
    first, *rest = text.split("%", MOST_ESCAPES + 1)
    if len(rest) > MOST_ESCAPES:
        raise TooLarge(Message("format.link.many-escapes", most=MOST_ESCAPES))
    escapes = {}
    for digits in {piece[:2] for piece in rest}:
        code = int(digits, 16) if len(digits) == 2 and is_base(digits.lower(), 16) else 0
        escapes[digits] = chr(code) if 32 <= code < 127 or code in (9, 10, 13) else "%" + digits
    return first + "".join([escapes[piece[:2]] + piece[2:] for piece in rest])
