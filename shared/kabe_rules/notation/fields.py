"""The parts of a text that both the formats and the kinds read: packed fields, tables and clues."""

from __future__ import annotations

from kabe_rules.model.errors import BadPuzzle
from kabe_rules.model.puzzle import MAX_CLUE, bad_clue
from kabe_rules.notation.digits import digits_needed, is_base, is_digits, pack_bits, unpack_bits, whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.grid import Grid

HEX_BITS = 4


def read_hex_groups(field: str, name: str, groups: int, length: int) -> list[list[int]]:
    """Read a descriptor's field of `groups` runs of `length` bits. Each run starts a new hex digit."""
    size = digits_needed(length, HEX_BITS)
    if len(field) != groups * size:
        raise BadPuzzle(Message("format.field-length", name=name, count=len(field), expected=groups * size))
    for at, char in enumerate(field):
        if not is_base(char.lower(), 16):
            raise BadPuzzle(Message("format.not-hexadecimal", digit=at + 1, name=name, value=quoted(char)))
    return [unpack_bits(field[at * size : (at + 1) * size].lower(), HEX_BITS, length) for at in range(groups)]


def write_hex_groups(groups: list[list[int]]) -> str:
    return ".".join([pack_bits(bits, HEX_BITS) for bits in groups if bits])


def read_table(rows: list[list[str]], items: str, width: int, height: int) -> list[str]:
    """List the tokens in the first `height` rows of a file. Raises BadPuzzle if the size is wrong.

    `items` says what the tokens stand for: "cells", "vertical-edges" or "horizontal-edges".
    """
    if len(rows) < height:
        raise BadPuzzle(Message("format.row-count", items=items, count=len(rows), expected=height))
    for number, row in enumerate(rows[:height], 1):
        if len(row) != width:
            raise BadPuzzle(
                Message("format.row-length", row=number, items=items, count=len(row), expected=width)
            )
    return [token for row in rows[:height] for token in row]


def read_clue(token: str, grid: Grid, cell: int) -> int:
    """Read a decimal clue. The caller has ruled out that the token is a mark or an empty cell."""
    if not is_digits(token):
        raise BadPuzzle(Message("format.bad-cell", place=grid.place(cell), value=quoted(token)))
    number = whole_number(token)
    if not 1 <= number <= MAX_CLUE:
        raise bad_clue(number, grid.place(cell))
    return number
