"""The descriptor of ohmec's puzzle pages: `WxH:cells`, then a field for each flag, then marks."""

from __future__ import annotations

from kabe_rules.formats.characters import DIGITS, is_digits, whole_number, with_gaps
from kabe_rules.formats.notations import NOTATIONS, notation_of
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.errors import BadPuzzle, CannotExpress, WrongKind
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE
from kabe_rules.model.tables import rows_of
from kabe_rules.notation.fields import read_hex_groups, write_hex_groups
from kabe_rules.text.words import counted, listed, quoted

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
    """The two numbers of '4x3'."""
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
            limit = f"a descriptor holds only the clues 1 to {len(CLUES)}"
            raise CannotExpress(f"{limit}, not the {puzzle.clue_name(cell)}; use a puzz.link link")
        tokens[cell] = CLUES[puzzle.clues[cell] - 1]
    width, height = puzzle.width, puzzle.height
    cells = ".".join([with_gaps(row, GAPS) for row in rows_of(tokens, width, height)])
    flags = [write_hex_groups(rows_of(layer, width, height)) for layer in puzzle.layers()[1:]]
    return ":".join([f"{width}x{height}", cells, *flags, *mark_fields])


def _notation(field_count: int, expected: type[Puzzle] | None) -> Notation:
    """The text names no kind, so go by the number of fields."""
    for notation in NOTATIONS:
        found = notation.puzzle_type
        mark_count = field_count - 1 - len(found.flags)
        if 0 < mark_count < len(notation.mark_fields):
            names = listed(list(notation.mark_fields))
            missing = notation.mark_fields[mark_count]
            raise BadPuzzle(f"the {missing} field is missing: {names} come together or not at all")
        if mark_count not in (0, len(notation.mark_fields)):
            continue
        if expected and len(expected.flags) > len(found.flags):
            lack = f"this descriptor has no {expected.flags[-1]} field, so it is {found.title}"
            example = notation_of(expected.kind).example
            raise WrongKind(f"{lack}; a complete {expected.title} one looks like {example}", found.kind)
        return notation
    example = notation_of(expected.kind).example if expected else NOTATIONS[0].example
    raise BadPuzzle(f"the descriptor has {field_count} fields after its size; one looks like {example}")


def _read_cells(field: str, grid: Grid) -> tuple[list[int], list[int]]:
    clues, marks = [NO_CLUE] * grid.size, [UNDECIDED] * grid.size
    cell = 0
    for char in field:
        if char in GAPS:
            cell += GAPS.index(char)
        elif char not in CLUES and char not in "-*_":
            place = f"at {grid.place(cell)}" if cell < grid.size else "after its last cell"
            raise BadPuzzle(f"the descriptor has {quoted(char)} {place}, which is no clue, gap or mark")
        elif cell < grid.size:
            clues[cell] = CLUES.find(char) + 1
            marks[cell] = FILLED if char == "*" else CLEARED if char == "_" else UNDECIDED
        cell += 1
    if cell != grid.size:
        size = f"{grid.width}x{grid.height}"
        raise BadPuzzle(f"the descriptor has {counted(cell, 'cell')}, and {size} needs {grid.size}")
    return clues, marks
