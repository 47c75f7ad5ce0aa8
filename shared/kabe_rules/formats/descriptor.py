"""The descriptor of ohmec's puzzle pages, such as `4x2:2c.c2:c.3`.

Colons separate its fields: the size, the cells, a field for each flag of the kind, and the marks of a kind
that does not mark cells.
"""

from __future__ import annotations

from kabe_rules.formats.characters import with_gaps
from kabe_rules.kinds.registry import all_notations, kind_name, notation_of
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.errors import BadPuzzle, CannotExpress, WrongKind
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE
from kabe_rules.model.tables import rows_of
from kabe_rules.notation.digits import DIGITS, is_digits, whole_number
from kabe_rules.notation.fields import read_hex_groups, write_hex_groups
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.grid import Grid
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.notation.base import Notation

CLUES = DIGITS[1:].upper()
GAPS = DIGITS[10:]
MARKS = {UNDECIDED: "", FILLED: "*", CLEARED: "_"}


def is_descriptor(line: str) -> bool:
    size, colon, rest = line.partition(":")
    # "5x5: Monday" is a title above a grid.
    return bool(colon) and read_size(size) is not None and not rest.startswith(" ")


def read_size(text: str) -> tuple[int, int] | None:
    """Read the two numbers of a size such as "4x3". Returns None for any other text."""
    first, _, second = [part.strip() for part in text.lower().partition("x")]
    return (whole_number(first), whole_number(second)) if is_digits(first) and is_digits(second) else None


def read_descriptor(text: str, expected: type[Puzzle] | None) -> Parsed:
    size, *fields = "".join([line.strip() for line in text.split("\n")]).replace(".", "").split(":")
    grid = grid_of(*read_size(size) or (0, 0))
    notation = _notation(len(fields), expected)
    names = notation.puzzle_type.flags
    clues, cell_marks = _read_cells(fields[0], grid)
    flags = [
        [bit for row in read_hex_groups(field, name, grid.height, grid.width) for bit in row]
        for name, field in zip(names, fields[1:], strict=False)
    ]
    puzzle = notation.puzzle_type(grid.width, grid.height, clues, *flags)
    return Parsed(puzzle, notation.read_marks(puzzle, cell_marks, fields[1 + len(names) :]))


def write_descriptor(puzzle: Puzzle, board: Board) -> str:
    cell_marks, mark_fields = notation_of(puzzle.kind).write_marks(puzzle, board)
    tokens = [MARKS[mark] for mark in cell_marks]
    for cell in puzzle.clue_cells:
        if not 1 <= puzzle.clues[cell] <= len(CLUES):
            clue = puzzle.clue_at(cell)
            raise CannotExpress(Message("format.descriptor.large-clue", most=len(CLUES), clue=clue))
        tokens[cell] = CLUES[puzzle.clues[cell] - 1]
    width, height = puzzle.width, puzzle.height
    cells = ".".join([with_gaps(row, GAPS) for row in rows_of(tokens, width, height)])
    flags = [write_hex_groups(rows_of(layer, width, height)) for layer in puzzle.layers()[1:]]
    return ":".join([f"{width}x{height}", cells, *flags, *mark_fields])


def _notation(field_count: int, expected: type[Puzzle] | None) -> Notation:
    """Choose the kind by the number of fields, since a descriptor names none. A given kind is tried first."""
    notations = all_notations(first=expected)
    for notation in notations:
        mark_count = field_count - 1 - len(notation.puzzle_type.flags)
        if mark_count in (0, len(notation.mark_fields)):
            if expected and len(expected.flags) > len(notation.puzzle_type.flags):
                raise _missing_flag(notation.puzzle_type, expected)
            return notation
        if 0 < mark_count < len(notation.mark_fields):
            fields = list(notation.mark_fields)
            raise BadPuzzle(
                Message("format.descriptor.missing-marks", missing=fields[mark_count], fields=fields)
            )
    raise BadPuzzle(Message("format.descriptor.field-count", count=field_count, example=notations[0].example))


def _missing_flag(found: type[Puzzle], expected: type[Puzzle]) -> WrongKind:
    cause = Message(
        "format.descriptor.missing-flag",
        flag=expected.flags[-1],
        found=kind_name(found.kind),
        expected=kind_name(expected.kind),
        example=notation_of(expected.kind).example,
    )
    return WrongKind(cause, found.kind)


def _read_cells(field: str, grid: Grid) -> tuple[list[int], list[int]]:
    """Return the clue and the mark of each cell."""
    clues, marks = [NO_CLUE] * grid.size, [UNDECIDED] * grid.size
    cell = 0
    for char in field:
        if char in GAPS:
            cell += GAPS.index(char)
        elif char not in CLUES and char not in "-*_":
            if cell >= grid.size:
                raise BadPuzzle(Message("format.descriptor.bad-ending", value=quoted(char)))
            raise BadPuzzle(Message("format.descriptor.bad-cell", value=quoted(char), place=grid.place(cell)))
        elif cell < grid.size:
            clues[cell] = CLUES.find(char) + 1
            marks[cell] = FILLED if char == "*" else CLEARED if char == "_" else UNDECIDED
        cell += 1
    if cell != grid.size:
        size = {"width": grid.width, "height": grid.height}
        raise BadPuzzle(Message("format.descriptor.cell-count", count=cell, expected=grid.size, **size))
    return clues, marks
