"""Pieces that a format and a kind's notation both read: packed descriptor fields and rows of tokens."""

from __future__ import annotations

from kabe_rules.formats.characters import digits_needed, is_base, is_digits, packed, unpacked, whole_number
from kabe_rules.model.errors import BadPuzzle
from kabe_rules.model.puzzle import MAX_CLUE, bad_clue
from kabe_rules.text.words import counted, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.grid import Grid

HEX_BITS = 4


def read_hex_groups(field: str, name: str, groups: int, length: int) -> list[list[int]]:
    """A descriptor field that holds `groups` runs of `length` bits, each packed on its own."""
    size = digits_needed(length, HEX_BITS)
    if len(field) != groups * size:
        raise BadPuzzle(f"the {name} field has {counted(len(field), 'digit')}, {groups * size} expected")
    for at, char in enumerate(field):
        if not is_base(char.lower(), 16):
            raise BadPuzzle(f"digit {at + 1} of the {name} field is {quoted(char)}, which is not hexadecimal")
    return [unpacked(field[at * size : (at + 1) * size].lower(), HEX_BITS, length) for at in range(groups)]


def write_hex_groups(groups: list[list[int]]) -> str:
    return ".".join([packed(bits, HEX_BITS) for bits in groups if bits])


def read_block(rows: list[list[str]], name: str, width: int, height: int) -> list[str]:
    """The tokens of the first `height` rows of a file."""
    if len(rows) < height:
        raise BadPuzzle(f"the file has {counted(len(rows), 'row')} of {name}s, {height} expected")
    for number, row in enumerate(rows[:height], 1):
        if len(row) != width:
            raise BadPuzzle(f"row {number} has {counted(len(row), name)}, {width} expected")
    return [token for row in rows[:height] for token in row]


def read_number(token: str, grid: Grid, cell: int) -> int:
    """The clue that a token gives in decimal, once it is known to be nothing else."""
    if not is_digits(token):
        raise BadPuzzle(f"the cell at {grid.place(cell)} is {quoted(token)}, which is no clue or mark")
    number = whole_number(token)
    if not 1 <= number <= MAX_CLUE:
        raise bad_clue(number, grid.place(cell))
    return number
