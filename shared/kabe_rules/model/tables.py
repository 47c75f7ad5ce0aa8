"""Flat lists to and from the rows of the JSON shapes, with errors that name the place."""

from __future__ import annotations

from kabe_rules.model.board import SYMBOLS
from kabe_rules.model.errors import BadBoard
from kabe_rules.text.words import counted, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeVar

    from kabe_rules.model.errors import KabeError

    Item = TypeVar("Item")


def rows_of(items: Sequence[Item], width: int, height: int) -> list[list[Item]]:
    return [list(items[row * width : (row + 1) * width]) for row in range(height)]


def mark_rows(marks: Sequence[int], width: int, height: int) -> list[str]:
    return ["".join(row) for row in rows_of([SYMBOLS[mark] for mark in marks], width, height)]


def flatten(rows: object, name: str, width: int, height: int, error: type[KabeError]) -> list[Any]:
    """The items of the table called `name`, whose rows are lists or strings."""
    if not isinstance(rows, list | tuple):
        raise error(f'"{name}" must be a list of rows, not {quoted(rows)}')
    if len(rows) != height:
        raise error(f'"{name}" has {counted(len(rows), "row")}, {height} expected')
    items: list[Any] = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple | str):
            raise error(f'row {number} of "{name}" must be a list or a string, not {quoted(row)}')
        if len(row) != width:
            raise error(f'row {number} of "{name}" has {counted(len(row), "item")}, {width} expected')
        items.extend(row)
    return items


def read_marks(rows: object, name: str, width: int, height: int) -> list[int]:
    marks = []
    for index, symbol in enumerate(flatten(rows, name, width, height, BadBoard)):
        if symbol not in ("-", "#", "."):
            place = f"row {index // width + 1}, column {index % width + 1}"
            raise BadBoard(f'"{name}" has {quoted(symbol)} at {place}; a mark is "#", "." or "-"')
        marks.append(SYMBOLS.index(symbol))
    return marks


def is_whole_number(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)
