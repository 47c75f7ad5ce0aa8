"""What the characters and words of a grid can stand for."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.notation.digits import is_digits

SEPARATORS = "\t,;|"
EMPTY = ("", ".", "-", "_", "0", "\u00b7", "\u2022", "\u25a1", "\u30fb", "\uff65")
"""The last five are a square and the dots that word processors and Japanese keyboards give."""
MARKS = {"#": FILLED, "x": FILLED, "X": FILLED, "\u25a0": FILLED, "\u2588": FILLED, "+": CLEARED}
LONGEST_TITLE = 200
"""Only so much of a line is searched for a word."""


def separator_of(lines: list[str]) -> str:
    """Return the character that separates a spreadsheet's fields, or "" if the lines have none."""
    text = "".join(lines)
    return next((char for char in SEPARATORS if char in text), "")


def words_of(line: str) -> list[str]:
    """List the cells or words of a line that are not blank, whatever separates them."""
    for char in SEPARATORS + '"':
        line = line.replace(char, " ")
    return [without_decimal(word) for word in line.split()] if ".0" in line else line.split()


def is_blank(line: str) -> bool:
    return not words_of(line)


def numbers_in(line: str) -> list[str]:
    return "".join([char if "0" <= char <= "9" else " " for char in line]).split()


def without_decimal(word: str) -> str:
    """Turn "3.0" into "3", for spreadsheets that hold every number as a decimal."""
    return word[:-2] if word.endswith(".0") and is_digits(word[:-2]) else word


def has_spaces_as_cells(lines: list[str]) -> bool:
    """Tell whether spaces may be the empty cells, since the lines have nothing else that could be."""
    text = " ".join(lines)
    words = text.split()
    is_clues = ("1" + "".join(words)).replace("?", "1").replace("#", "1").isalnum()
    return " " in "".join(lines) and "\t" not in text and is_clues and "0" not in words


def is_full_table(lines: list[str]) -> bool:
    """Tell whether every line has the same number of words, as a table with a number in each cell has."""
    return len({len(line.split()) for line in lines}) == 1 and bool(lines[0].strip())


def is_title(line: str) -> bool:
    """Tell whether the line is words about the puzzle, rather than a row, even one with a typing slip."""
    line = line[:LONGEST_TITLE]
    letters = "".join([char if char.isalpha() and char not in "xX" else " " for char in line])
    if not any(len(word) > 1 for word in letters.split()):
        return False
    words = words_of(line)
    cell_count = len([word for word in words if word in EMPTY or word in MARKS or word.isdigit()])
    is_row = cell_count == len(words) - 1 > 1 and any(word in EMPTY for word in words)
    is_packed_row = len(words) == 1 and ".." in line and "..." not in line[-3:]
    return not (is_row or is_packed_row or _is_sheet_row(line))


def _is_sheet_row(line: str) -> bool:
    """Tell whether the line is a spreadsheet's row: its labels, or an empty field first or beside a clue."""
    if not separator_of([line.strip()]):
        return False
    fields = [field.strip(' "') for field in line.split(separator_of([line]))]
    if fields[:3] == ["A", "B", "C"]:  # The labels of a wide sheet go on with AA, which looks like a word.
        return True
    return fields[0] == "" or ("" in fields and any(is_digits(field) or field == "?" for field in fields))
