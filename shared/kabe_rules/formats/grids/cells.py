"""What the cells of a table mean."""

from __future__ import annotations

from kabe_rules.formats.grids.reading import POSSIBLE, USUAL
from kabe_rules.formats.grids.words import EMPTY, MARKS
from kabe_rules.model.board import UNDECIDED
from kabe_rules.model.errors import BadPuzzle
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN
from kabe_rules.notation.digits import DIGITS
from kabe_rules.notation.fields import read_clue
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.formats.grids.reading import Reading
    from kabe_rules.model.grid import Grid
    from kabe_rules.notation.base import Notation

LETTER_CLUES = {letter: str(at) for at in range(10, 36) for letter in (DIGITS[at], DIGITS[at].upper())}


def with_letters_as_clues(reading: Reading) -> list[Reading]:
    """Read letters as the clues 10 to 35, unless the table writes such clues in digits."""
    tokens = {token for row in reading.content for token in row}
    letters = [token for token in tokens if token in LETTER_CLUES]
    if not letters or any(len(token) > 1 for token in tokens):
        return []
    rows = [[LETTER_CLUES.get(token, token) for token in row] for row in reading.content]
    cost = POSSIBLE if all(letter in MARKS for letter in letters) else USUAL
    return [reading.then(rows, cost, Message("format.grid.note.letters"), is_guess=True)]


def has_mixed_empties(rows: list[list[str]]) -> bool:
    """Tell whether empty cells are written in several ways, as they are in two tables taken for one."""
    return len({token for row in rows for token in row} & set(EMPTY)) > 1


def check_rectangle(rows: list[list[str]]) -> None:
    """Raise BadPuzzle for the first row whose length is not the usual one."""
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count)
    for number, length in enumerate(lengths, 1):
        if length != usual:
            raise BadPuzzle(Message("format.grid.ragged", row=number, count=length, usual=usual))


def read_cells(notation: Notation, rows: list[list[str]], flags: list[list[int]]) -> Parsed:
    """Read a rectangle of clues and marks."""
    grid = grid_of(len(rows[0]), len(rows))
    tokens = [token for row in rows for token in row]
    clues = [_clue(token, grid, cell) for cell, token in enumerate(tokens)]
    puzzle = notation.puzzle_type(grid.width, grid.height, clues, *flags)
    return Parsed(puzzle, notation.read_marks(puzzle, [MARKS.get(token, UNDECIDED) for token in tokens], []))


def _clue(token: str, grid: Grid, cell: int) -> int:
    if token in EMPTY or token in MARKS:
        return NO_CLUE
    return UNKNOWN if token == "?" else read_clue(token, grid, cell)
