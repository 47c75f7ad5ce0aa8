"""The XML files of PencilBox, which puzz.link saves too, and of Legup.

Only tags and their attributes are read. Entities are never expanded, so a file cannot grow or name another.
"""

from __future__ import annotations

from kabe_rules.formats.grids.cells import read_cells
from kabe_rules.kinds.registry import notation_called
from kabe_rules.model.errors import BadPuzzle, SeveralPuzzles, TooLarge
from kabe_rules.model.grid import MAX_CELLS, check_size
from kabe_rules.notation.digits import is_digits, whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.parsed import Parsed

MOST_TAGS = 3 * MAX_CELLS
LONGEST_TAG = 400


class _Dialect:
    """A program's names for the tag with the size and for a cell's tag, each with its attributes."""

    def __init__(self, size: str, cell: str, first: int, tokens: dict[str, str]) -> None:
        self.size_tag, self.height, self.width = size.split()
        self.cell_tag, self.row, self.column, self.value = cell.split()
        self.first = first
        """The number of the first row and column."""
        self.tokens = tokens
        """How a plain grid writes the values that are no clues."""


PENCILBOX = _Dialect("size row col", "number r c n", 1, {"-1": "+", "-2": "#", "-3": "?"})
LEGUP = _Dialect("board height width", "cell y x value", 0, {"-1": "", "-2": ""})


def read_xml(text: str) -> Parsed:
    if text.count("<") > MOST_TAGS:
        raise TooLarge(Message("format.xml.too-many-tags", most=MOST_TAGS))
    if text.count("<puzzle ") > 1:
        raise SeveralPuzzles
    tags = text.partition("</board>")[0].split("<")
    about = _first(tags, "puzzle")
    if "type" not in about and "name" not in about:
        raise BadPuzzle(Message("format.xml.no-puzzle"))
    dialect = PENCILBOX if "type" in about else LEGUP
    notation = notation_called(about.get("type", about.get("name", "")))
    if notation.puzzle_type.flags:
        raise BadPuzzle(Message("format.xml.no-puzzle"))
    size = _first(tags, dialect.size_tag)
    width, height = [
        _number(size, "size" if "size" in size else name) for name in (dialect.width, dialect.height)
    ]
    check_size(width, height)
    if "</puzzle>" not in text:
        raise BadPuzzle(Message("format.xml.cut"))
    rows = [[""] * width for _ in range(height)]
    for cell in [_attributes(tag) for tag in tags if _is_named(tag, dialect.cell_tag)]:
        row, column = [_number(cell, name) - dialect.first for name in (dialect.row, dialect.column)]
        if not (0 <= row < height and 0 <= column < width):
            raise BadPuzzle(Message("format.xml.off-board", width=width, height=height))
        value = cell.get(dialect.value, "")
        rows[row][column] = dialect.tokens.get(value, value)
    return read_cells(notation, rows, [])


def _is_named(tag: str, name: str) -> bool:
    return tag.startswith(name) and tag[len(name) : len(name) + 1].isspace()


def _first(tags: list[str], name: str) -> dict[str, str]:
    return next((_attributes(tag) for tag in tags if _is_named(tag, name)), {})


def _attributes(tag: str) -> dict[str, str]:
    pieces = tag[:LONGEST_TAG].partition(">")[0].replace("'", '"').split('"')
    names = [(piece.replace("=", " ").split() or [""])[-1] for piece in pieces[::2]]
    return dict(zip(names, pieces[1::2], strict=False))


def _number(attributes: dict[str, str], name: str) -> int:
    value = attributes.get(name, "")
    if not is_digits(value):
        raise BadPuzzle(Message("format.xml.bad-number", name=name, value=quoted(value)))
    return whole_number(value)
