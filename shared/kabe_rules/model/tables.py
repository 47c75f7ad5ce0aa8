"""Converting between flat lists and the tables of rows that JSON uses, with errors that name the place."""

from __future__ import annotations

from kabe_rules.model.board import SYMBOLS
from kabe_rules.model.errors import BadBoard
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeVar

    from kabe_rules.model.errors import KabeError

    Item = TypeVar("Item")


def rows_of(items: Sequence[Item], width: int, height: int) -> list[list[Item]]:
    return [list(items[row * width : (row + 1) * width]) for row in range(height)]


def mark_rows(marks: Sequence[int], width: int, height: int) -> list[str]:
    """Write marks as the API does, with a string of symbols for each row."""
    return ["".join(row) for row in rows_of([SYMBOLS[mark] for mark in marks], width, height)]


def flatten(rows: object, name: str, width: int, height: int, error: type[KabeError]) -> list[Any]:
    """List the items of the table called `name`. Raises `error` unless it has the given size."""
    if not isinstance(rows, list | tuple):
        raise error(Message("table.not-rows", name=name, value=quoted(rows)))
    if len(rows) != height:
        raise error(Message("table.row-count", name=name, count=len(rows), expected=height))
    items: list[Any] = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple | str):
            raise error(Message("table.not-a-row", row=number, name=name, value=quoted(row)))
        if len(row) != width:
            raise error(Message("table.row-length", row=number, name=name, count=len(row), expected=width))
        items.extend(row)
    return items


def read_marks(rows: object, name: str, width: int, height: int) -> list[int]:
    """Read the table of marks that `mark_rows` writes. Raises BadBoard."""
    marks = []
    for index, symbol in enumerate(flatten(rows, name, width, height, BadBoard)):
        if symbol not in ("-", "#", "."):
            place = Message("cell.place", row=index // width + 1, column=index % width + 1)
            raise BadBoard(Message("table.bad-mark", name=name, value=quoted(symbol), place=place))
        marks.append(SYMBOLS.index(symbol))
    return marks


def is_whole_number(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)
