"""The codes of the server's puzzles, as addresses hold them and as people type them."""

from __future__ import annotations

from kabe_rules.formats.characters import cleaned
from kabe_rules.kinds.registry import PUZZLE_TYPES, kind_name
from kabe_rules.text.catalogue import ENGLISH

DAILY = "daily"


def is_code(text: str) -> bool:
    """Whether the text is a number, a date, the word for today's puzzle, or a code such as winter-3."""
    shape = "".join(["0" if character in "0123456789" else character for character in text[:12]])
    is_number = text != "" and shape == "0" * len(text)
    return text == DAILY or shape == "0000-00-00" or is_number or is_collected(text)


def is_collected(text: str) -> bool:
    """Whether the text is the code of a puzzle in one of the site owner's collections."""
    name, _, number = text.rpartition("-")
    is_name = name[:1].isalpha() and name.replace("-", "").isalnum() and name == name.lower()
    return len(text) <= 32 and text.isascii() and is_name and number.isdigit()


def is_date(code: str) -> bool:
    """Whether a valid code is that of a daily puzzle."""
    return "-" in code and code[0].isdigit()


def typed_code(text: str, kind: str, language: str = ENGLISH) -> tuple[str, str] | None:
    """Return the kind and the code meant by '12', '#12', '12.', 'Double Choco 12' or 'Today', or else None.

    Some of these would also read as a grid of one row, which nobody means. So would '-1', which is
    given back as a code, to be refused as one.
    """
    line = cleaned(text).strip(" \n")
    if "\n" in line:  # In several lines, a tab is a cell of a grid.
        return None
    code = " ".join(line.lower().split())
    for puzzle_type in PUZZLE_TYPES:
        title = kind_name(puzzle_type.kind).render(language)
        for name in (puzzle_type.kind, puzzle_type.title.lower(), title.lower()):
            if code.startswith(name) and not is_collected(code):
                kind, code = puzzle_type.kind, code[len(name) :].strip()
    code = code.removeprefix("#").removesuffix(".")
    code = DAILY if code == "today" else code
    return (kind, code) if is_code(code.removeprefix("-")) else None
