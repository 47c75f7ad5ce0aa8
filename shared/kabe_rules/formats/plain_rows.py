"""Cutting the lines of a plain grid into cells, in every style that is in use."""

from __future__ import annotations

from kabe_rules.formats.descriptor import read_size
from kabe_rules.model.errors import BadPuzzle
from kabe_rules.model.grid import check_size
from kabe_rules.notation.digits import is_digits, whole_number
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SEPARATORS = "\t,;|"


def separator_of(lines: list[str]) -> str:
    """Return the character that separates a spreadsheet's fields, or "" if the lines have none."""
    return next((char for char in SEPARATORS if any(char in line for line in lines)), "")


def words_of(line: str) -> list[str]:
    """List the cells or words of a line that are not empty, whatever separates them."""
    for char in SEPARATORS + '"':
        line = line.replace(char, " ")
    return [_without_decimal(word) for word in line.split()]


def has_spaces_as_cells(lines: list[str]) -> bool:
    """Tell whether each space is an empty cell: the lines have only digits and spaces, and no lone 0."""
    text = "\n".join(lines)
    words = text.split()
    return " " in text and "\t" not in text and is_digits("".join(words)) and "0" not in words


def read_rows(lines: list[str], clues_may_touch: bool) -> list[list[str]]:
    """Cut a grid, which may start with its size, into cells. Raises BadPuzzle unless it is a rectangle."""
    size, body = split_header(lines)
    if not size or not body:
        return _checked_rectangle(cut_rows(lines, clues_may_touch))
    # Rows of nothing but numbers fit several styles, and the header tells which is meant.
    if not separator_of(body) and _has_size(_cut_at_spaces(body), size):
        return _cut_at_spaces(body)
    rows = cut_rows(body, clues_may_touch)
    if _has_size(rows, size):
        return rows
    if has_spaces_as_cells(body) and len(rows) in size:
        # Editors trim trailing spaces, and the header says how many there were.
        width = size[0] + size[1] - len(rows)
        if width > len(rows[0]) and not any(len(row) in size for row in _cut_at_spaces(body)):
            check_size(width, len(rows))
            return [row + [""] * (width - len(row)) for row in rows]
    # A grid with spaces as cells has no header, and a grid two cells wide may start with two clues.
    if "x" not in lines[0].lower():
        with_header = cut_rows(lines, clues_may_touch)
        if not _first_ragged_row(with_header):
            return with_header
    _checked_rectangle(rows)
    height, width = len(rows), len(rows[0])
    raise BadPuzzle(
        Message("format.grid.wrong-header", first=size[0], second=size[1], height=height, width=width)
    )


def split_header(lines: list[str]) -> tuple[tuple[int, int] | None, list[str]]:
    """Return the size that the first one or two lines give, or None, and the lines after it."""
    heads = [words_of(line) for line in lines[:2]]
    size, taken = read_size(" ".join(heads[0])), 1
    if not size:
        taken = 1 if len(heads[0]) == 2 else 2
        words = [word for head in heads[:taken] for word in head]
        if len(words) != 2 or not all(heads[:taken]) or not all(is_digits(word) for word in words):
            return None, lines
        size = whole_number(words[0]), whole_number(words[1])
    while taken < len(lines) and not lines[taken]:
        taken += 1
    # Numbers among a spreadsheet's empty fields, or behind spaces, are clues.
    is_row = any(len(line.strip(" ")) > len(" ".join(words_of(line))) + 1 for line in lines[:1])
    return (None, lines) if 0 in size or is_row else (size, lines[taken:])


def cut_rows(lines: list[str], clues_may_touch: bool) -> list[list[str]]:
    """Cut each line into cells, in the one style that fits all the lines."""
    separator = separator_of(lines)
    if separator:
        trim = "| " if separator == "|" else ""
        return _cut_each(
            lines, lambda line: [_unquoted(field) for field in line.strip(trim).split(separator)]
        )
    if has_spaces_as_cells(lines) and not clues_may_touch:
        rows = _cut_each(lines, _cut_numbers)
        width = max(len(row) for row in rows)
        return [row + [""] * (width - len(row)) for row in rows]
    lines = [line.strip() for line in lines]
    if any(" " in line for line in lines):
        return _cut_at_spaces(lines)
    return _cut_each(lines, list if clues_may_touch or is_digits("".join(lines)) else _cut_numbers)


def _cut_at_spaces(lines: list[str]) -> list[list[str]]:
    return _cut_each(lines, str.split)


def _cut_each(lines: list[str], cut: Callable[[str], list[str]]) -> list[list[str]]:
    """Cut each line with `cut`, and stop as soon as the grid proves too large."""
    rows = []
    for line in lines:
        rows.append(cut(line))
        check_size(max(len(rows[-1]), 1), len(lines))
    return rows


def _cut_numbers(line: str) -> list[str]:
    """Cut a line so that a run of digits is one cell, and so is any other character."""
    marked = "".join([char if "0" <= char <= "9" else f"\n{char}\n" for char in line])
    return [cell.strip() for cell in marked.split("\n") if cell]


def _unquoted(field: str) -> str:
    return _without_decimal(field.strip().strip("\"'").strip())


def _without_decimal(word: str) -> str:
    """Turn "3.0" into "3", for spreadsheets that hold every number as a decimal."""
    return word[:-2] if word.endswith(".0") and is_digits(word[:-2]) else word


def _has_size(rows: list[list[str]], size: tuple[int, int]) -> bool:
    return (len(rows), len(rows[0])) in (size, size[::-1]) and not _first_ragged_row(rows)


def _first_ragged_row(rows: list[list[str]]) -> int:
    """Return the number, from 1, of the first row with an unusual length, or 0 if there is none."""
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count)
    return next((number for number, length in enumerate(lengths, 1) if length != usual), 0)


def _checked_rectangle(rows: list[list[str]]) -> list[list[str]]:
    number = _first_ragged_row(rows)
    if number:
        lengths = [len(row) for row in rows]
        usual = max(lengths, key=lengths.count)
        raise BadPuzzle(Message("format.grid.ragged", row=number, count=lengths[number - 1], usual=usual))
    return rows
