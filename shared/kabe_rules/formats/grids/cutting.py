"""The ways to cut a table's lines into cells."""

from __future__ import annotations

from kabe_rules.formats.grids.reading import LIKELY, POSSIBLE, RARE, UNUSUAL, USUAL
from kabe_rules.formats.grids.words import (
    EMPTY,
    has_spaces_as_cells,
    is_full_table,
    separator_of,
    without_decimal,
)
from kabe_rules.model.errors import TooLarge
from kabe_rules.model.grid import MAX_CELLS, MAX_SIDE, check_size
from kabe_rules.notation.digits import DIGITS, is_digits
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.formats.grids.reading import Reading

CELL_WIDTHS = (4, 3, 2)
LEAST_ODDS = 30
"""Clues count as lined up in wide cells if the odds against their doing so by chance are at least this."""
SMALLEST_WRAPPED = 16


def cuts(reading: Reading, clues_may_touch: bool) -> list[Reading]:
    """List the rows of cells in each style that the lines may have. Raises TooLarge."""
    lines = reading.content
    separator = separator_of(lines)
    if separator:
        return _sheet_cuts(reading, separator)
    trimmed = [line.strip() for line in lines]
    is_spaced = any(" " in line for line in trimmed) or 1 in (reading.size or ())
    spaced = [reading.then(_cut_each(lines, str.split))] if is_spaced and all(trimmed) else []
    if has_spaces_as_cells(lines):
        try:
            blank = _blank_cuts(reading, clues_may_touch)
        except TooLarge:  # A large table that is full of clues has too many characters to be cut so.
            if not spaced or reading.size != (len(lines), len(spaced[0].content[0])):
                raise
            blank = []
        return blank + [each.then(each.content, UNUSUAL) for each in spaced]
    if any(" " in line for line in trimmed):
        return spaced or [reading.then(_cut_each(lines, str.split))]
    packed = _packed_cuts(reading, trimmed, clues_may_touch)
    return packed + [each.then(each.content, UNUSUAL) for each in spaced]


def _sheet_cuts(reading: Reading, separator: str) -> list[Reading]:
    """Cut at a separator. A column with nothing at all may only come from a separator that ends each line."""
    rows = _cut_each(reading.content, lambda line: line.split(separator))
    ends = [end for end in (0, -1) if not any(row[end] for row in rows)]
    rows = [[unquoted(field) if field else "" for field in row] for row in rows]
    if not ends or min(len(row) for row in rows) < 2:
        return [reading.then(rows)]
    inner = [row[int(0 in ends) : -1 if -1 in ends else None] for row in rows]
    # Where empty cells are written out, or padded with spaces, a field with nothing is no cell.
    if all(all(row) for row in inner) and any(cell in EMPTY for row in inner for cell in row):
        return [reading.then(inner)]
    if separator == "|" and all("||" not in line and " " in line for line in reading.content):
        return [reading.then(inner)]
    return [reading.then(rows)] + ([reading.then([row[:-1] for row in rows], RARE)] if -1 in ends else [])


def _packed_cuts(reading: Reading, lines: list[str], clues_may_touch: bool) -> list[Reading]:
    """Digits side by side are one clue, unless clues may touch, 0 is the empty cell or letters are clues."""
    text = "".join(lines)
    if is_digits(text) or any(char.isalpha() and char not in "xX" for char in set(text)):
        return [reading.then(_cut_each(lines, list))]
    numbers = reading.then(_cut_each(lines, _cut_numbers), UNUSUAL if clues_may_touch else USUAL)
    return [reading.then(_cut_each(lines, list)), numbers] if clues_may_touch else [numbers]


def _blank_cuts(reading: Reading, clues_may_touch: bool) -> list[Reading]:
    """Cut lines whose empty cells are spaces: one space for each, or a few."""
    lines = reading.content
    rows = _cut_each(lines, list if clues_may_touch else _cut_numbers)
    lengths = {len(row) for row in rows}
    width = max(lengths)
    # Editors trim the spaces at the ends of lines, but of all lines alike. A header says how many there were.
    is_trimmed = not any(line.endswith(" ") for line in lines)
    if is_trimmed and reading.size and len(rows) in reading.size:
        width = max(width, min(sum(reading.size) - len(rows), MAX_SIDE + 1))
    cost = USUAL if is_trimmed or len(lengths) == 1 else POSSIBLE
    # Numbers with just one space between them all are more likely a table with no empty cell.
    if reading.size and is_full_table(lines):
        cost += RARE
    found = [reading.then([[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows], cost)]
    return found + _wide_cuts(reading)


def _wide_cuts(reading: Reading) -> list[Reading]:
    """Cut every few characters, if all the clues line up so. A letter before each clue only names it."""
    lines = reading.content
    words = [word for word in _cut_numbers(" ".join(" ".join(lines).split())) if word != " "]
    is_named = len(words) > 2 and "".join(words[::2]).lower() == DIGITS[10 : 10 + len(words) // 2]
    if is_named:
        lines = ["".join([" " if char.isalpha() else char for char in line]) for line in lines]
    found, length = [], max(len(line) for line in lines)
    for step in [step for step in CELL_WIDTHS if is_named or step ** min(len(words), 9) >= LEAST_ODDS]:
        rows = [[line[at : at + step].ljust(step) for at in range(0, length, step)] for line in lines]
        clues = [cell for row in rows for cell in row if cell.strip()]
        is_whole = [clue.strip() for clue in clues] == " ".join(lines).split()
        if is_whole and 1 in [len({len(trim(clue)) for clue in clues}) for trim in (str.lstrip, str.rstrip)]:
            rows = [[cell.strip() for cell in row] for row in rows]
            note = Message("format.grid.note.wide-cells", count=step)
            found.append(reading.then(rows, LIKELY if is_named else POSSIBLE, note, is_guess=True))
    return found


def wrapped(reading: Reading) -> list[Reading]:
    """List the boards that a single row of cells fills: those of the header's size, or else a square."""
    cells = reading.content[0]
    side = int(len(cells) ** 0.5 + 0.5)
    first, second = reading.size or (side, side)
    if len(reading.content) > 1 or first * second != len(cells) or len(cells) < SMALLEST_WRAPPED:
        return []
    found = []
    for width in [] if 1 in (first, second) else [second, first]:
        note = Message("format.grid.note.one-line", width=width, height=len(cells) // width)
        rows = [cells[at : at + width] for at in range(0, len(cells), width)]
        found.append(reading.then(rows, POSSIBLE, note, is_guess=True))
    return found


def unquoted(field: str) -> str:
    return without_decimal(field.strip().strip("\"'").strip())


def _cut_each(lines: list[str], cut: Callable[[str], list[str]]) -> list[list[str]]:
    """Cut each line, and stop as soon as there are too many cells for a board with labels round it."""
    rows = []
    for line in lines:
        rows.append(cut(line))
        if len(rows[-1]) * len(lines) > MAX_CELLS + 4 * MAX_SIDE or len(lines) > MAX_SIDE + 2:
            check_size(max(len(rows[-1]), 1), len(lines))
    return rows


def _cut_numbers(line: str) -> list[str]:
    """Cut a line so that a run of digits is one cell, and so is any other character."""
    marked = "".join([char if "0" <= char <= "9" else f"\n{char}\n" for char in line])
    return [cell for cell in marked.split("\n") if cell]
