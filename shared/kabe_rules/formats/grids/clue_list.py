"""A list of clues: the size, and then a line with the row, the column and the value of each."""

from __future__ import annotations

from kabe_rules.formats.grids.reading import POSSIBLE, UNUSUAL, Reading
from kabe_rules.formats.grids.words import is_title, numbers_in, words_of
from kabe_rules.model.grid import MAX_CELLS, MAX_SIDE
from kabe_rules.notation.digits import whole_number
from kabe_rules.text.message import Message

LONGEST_LINE = 80
LIST_CHARACTERS = "0123456789 \t,;:=()[]"
ORDERS = (("row", "column", "clue"), ("clue", "row", "column"))
"""These are tried unless a comment names the order."""
NAMES = {
    **dict.fromkeys(("row", "r", "y"), "row"),
    **dict.fromkeys(("column", "col", "c", "x"), "column"),
    **dict.fromkeys(("clue", "value", "number", "size", "n", "v"), "clue"),
}


def clue_lists(lines: list[str]) -> list[Reading]:
    """List the rows of cells that the lines give, in each order and with each size that fits."""
    entries, orders = [], list(ORDERS)
    for line in lines:
        if len(line) <= LONGEST_LINE and not line.strip(LIST_CHARACTERS):
            entries += [[whole_number(number) for number in numbers_in(line)]] if line.strip(" ") else []
        elif is_title(line):
            names = [NAMES[word] for word in words_of(line.lower()) if word in NAMES]
            orders = [(names[0], names[1], names[2])] if sorted(names) == sorted(ORDERS[0]) else orders
        else:
            return []
    # A contest's file ends with zeros.
    listed = entries[:-1] if entries and not any(entries[-1]) else entries
    head, entries = _split_head(listed)
    if len(entries) < (1 if head else 3) or not all(listed) or any(len(entry) != 3 for entry in entries):
        return []
    return [
        reading for order in orders for first in (1, 0) for reading in _readings(head, entries, order, first)
    ]


def _readings(head: list[int], entries: list[list[int]], order: tuple[str, ...], first: int) -> list[Reading]:
    """`first` is the number of the first row and column."""
    clues = [[entry[order.index(name)] for name in ORDERS[0]] for entry in entries]
    if any(min(clue[:2]) < first for clue in clues):
        return []
    least_height, least_width = [max(clue[axis] for clue in clues) - first + 1 for axis in (0, 1)]
    names = [Message("format.grid.list-item", item=name) for name in order]
    found = []
    for height, width in (
        [(head[0], head[-1]), (head[-1], head[0])] if head else [(least_height, least_width)]
    ):
        rows = (
            _rows_of(clues, first, width, height) if least_height <= height and least_width <= width else []
        )
        if rows:
            note = Message("format.grid.note.clue-list", width=width, height=height, order=names, first=first)
            found.append(
                Reading(rows, (height, width)).then(rows, -POSSIBLE if head else UNUSUAL, note, True)
            )
    return found


def _split_head(entries: list[list[int]]) -> tuple[list[int], list[list[int]]]:
    """Return the size, and the entries after it. The number of entries may follow the size."""
    count = next((at for at, entry in enumerate(entries[:4]) if len(entry) > 2), 0)
    if not count and entries and entries[0][2:] == [len(entries) - 1]:
        count = 1
    head = [number for entry in entries[:count] for number in entry]
    return (head[:2], entries[count:]) if len(head) <= 3 else ([], entries)


def _rows_of(clues: list[list[int]], first: int, width: int, height: int) -> list[list[str]]:
    """Put the clues on a board. Returns no rows if it is too large, a clue is 0, or two share a cell."""
    if max(width, height) > MAX_SIDE or width * height > MAX_CELLS:
        return []
    rows = [[""] * width for _ in range(height)]
    for row, column, clue in clues:
        if not clue or rows[row - first][column - first]:
            return []
        rows[row - first][column - first] = str(clue)
    return rows
