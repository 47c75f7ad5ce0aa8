"""What every kind of puzzle has in common."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED, Board, trusted_board
from kabe_rules.model.errors import BadBoard, BadPuzzle
from kabe_rules.model.grid import grid_of
from kabe_rules.model.symmetry import SYMMETRIES, TRANSPOSE, source_cells
from kabe_rules.model.tables import is_whole_number, rows_of
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

    from kabe_rules.model.report import Report

NO_CLUE = 0
UNKNOWN = -1
"""The `?` clue."""
MAX_CLUE = 999_999


def clue_text(clue: int) -> str:
    return "?" if clue == UNKNOWN else str(clue)


class Puzzle:
    """A puzzle is a size and clues, which never change.

    Each kind is a subclass. It says what its slots are, checks a board, and reads and writes a board's JSON
    shape.
    """

    kind = ""
    """The kind's name in the API and in addresses, such as "double-choco"."""
    title = ""
    """The kind's name for people, such as "Double Choco"."""
    flags: tuple[str, ...] = ()
    """The names of the kind's flags, such as "gray". A flag is a table with a 0 or a 1 for each cell.

    The constructor takes each flag after `clues`, and keeps it in an attribute of that name.
    """

    def __init__(self, width: int, height: int, clues: Iterable[int]) -> None:
        self.grid = grid_of(width, height)
        self.width = width
        self.height = height
        self.clues = self._one_per_cell(clues, "clues")
        self.clue_cells = [cell for cell, clue in enumerate(self.clues) if clue != NO_CLUE]
        for cell in self.clue_cells:
            clue = self.clues[cell]
            if not is_whole_number(clue) or not UNKNOWN <= clue <= MAX_CLUE:
                place, value = self.grid.place(cell), quoted(clue)
                raise BadPuzzle(Message("bad-puzzle.clue-argument", place=place, value=value, most=MAX_CLUE))

    @property
    def slot_count(self) -> int:
        """How many marks a board of this puzzle has."""
        raise NotImplementedError

    def slot_cells(self, slot: int) -> tuple[int, ...]:
        """Return the cell that a slot lies on, or the two cells that it lies between."""
        raise NotImplementedError

    def given_marks(self) -> list[tuple[int, int]]:
        """List the (slot, mark) pairs that the puzzle itself fixes, such as land under a clue."""
        return []

    def start_board(self) -> Board:
        """Return the board before any move, which has only the given marks."""
        marks = [UNDECIDED] * self.slot_count
        for slot, mark in self.given_marks():
            marks[slot] = mark
        return trusted_board(marks)

    def fitted(self, board: Board | None) -> Board:
        """Return the board with the given marks added, or the start board for None.

        Raises BadBoard if the board cannot belong to this puzzle.
        """
        if board is None:
            return self.start_board()
        self._check_fit(board)
        missing = [(slot, mark) for slot, mark in self.given_marks() if board.marks[slot] == UNDECIDED]
        return board.after(missing) if missing else board

    def check(self, board: Board | None = None) -> Report:
        """Judge the marks by the rules alone; no solution is consulted."""
        return self._check(self.fitted(board))

    def board_to_dict(self, board: Board) -> dict[str, Any]:
        """Write the board in the API's shape. Raises BadBoard if it cannot belong to this puzzle."""
        self._check_fit(board)
        return self._write_board(board)

    def board_from_dict(self, data: object) -> Board:
        """Read a board from the API's shape. Raises BadBoard."""
        if not isinstance(data, dict):
            raise BadBoard(Message("bad-board.not-an-object", value=quoted(data)))
        return self.fitted(self._read_board(data))

    def to_dict(self) -> dict[str, Any]:
        """Write the puzzle in the API's shape."""
        clues = [None if clue == NO_CLUE else "?" if clue == UNKNOWN else clue for clue in self.clues]
        data: dict[str, Any] = {"kind": self.kind, "width": self.width, "height": self.height}
        data["clues"] = rows_of(clues, self.width, self.height)
        for name in self.flags:
            data[name] = rows_of(getattr(self, name), self.width, self.height)
        return data

    def layers(self) -> list[tuple[int, ...]]:
        """List the clues and then each flag, in the order in which the constructor takes them."""
        return [self.clues] + [getattr(self, name) for name in self.flags]

    def transformed(self, symmetry: int) -> Self:
        """Return the puzzle turned or mirrored. `kabe_rules.model.symmetry` names the symmetries."""
        sources = source_cells(self.grid, symmetry)
        width, height = (self.height, self.width) if symmetry & TRANSPOSE else (self.width, self.height)
        return type(self)(width, height, *[[layer[cell] for cell in sources] for layer in self.layers()])

    def canonical(self) -> Self:
        """Pick one of the puzzle's eight turned and mirrored forms, the same from whichever it starts."""
        forms = [self.transformed(symmetry) for symmetry in SYMMETRIES]
        return min(forms, key=lambda form: (form.width, form.layers()))

    def clue_at(self, cell: int) -> Message:
        """Name a clue as a sentence does: "the 4 at row 2, column 5"."""
        return Message("cell.clue", clue=clue_text(self.clues[cell]), place=self.grid.place(cell))

    def _check(self, board: Board) -> Report:
        """Apply the kind's rules to a board that is known to fit the puzzle."""
        raise NotImplementedError

    def _read_board(self, data: dict[str, Any]) -> Board:
        raise NotImplementedError

    def _write_board(self, board: Board) -> dict[str, Any]:
        raise NotImplementedError

    def _check_fit(self, board: object) -> None:
        if not isinstance(board, Board):
            raise BadBoard(Message("bad-board.wrong-type", value=quoted(board)))
        if len(board.marks) != self.slot_count:
            raise BadBoard(Message("bad-board.mark-count", count=len(board.marks), expected=self.slot_count))

    def _one_per_cell(self, values: Iterable[int], name: str) -> tuple[int, ...]:
        if not hasattr(values, "__iter__"):
            raise BadPuzzle(Message("table.not-flat", name=name, value=quoted(values)))
        layer = tuple(values)
        if len(layer) != self.grid.size:
            raise BadPuzzle(Message("table.cell-count", name=name, count=len(layer), expected=self.grid.size))
        return layer

    def _flag_layer(self, values: Iterable[int], name: str) -> tuple[int, ...]:
        """Check that the flag called `name` has a 0 or a 1 for each cell, and return it as a tuple."""
        layer = self._one_per_cell(values, name)
        for cell, value in enumerate(layer):
            if value not in (0, 1):
                raise bad_flag(name, value, self.grid.place(cell))
        return tuple([1 if value else 0 for value in layer])

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        """Pickle what defines the puzzle, not its look-up tables."""
        return type(self), (self.width, self.height, *self.layers())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return False
        return (self.kind, self.width, self.layers()) == (other.kind, other.width, other.layers())

    def __hash__(self) -> int:
        return hash((self.kind, self.width, *self.layers()))

    def __repr__(self) -> str:
        count = len(self.clue_cells)
        return f"<{self.title} {self.width}x{self.height}, {count} {'clue' if count == 1 else 'clues'}>"


def check_puzzle(puzzle: object) -> None:
    """Raise BadPuzzle unless the argument is a Puzzle."""
    if not isinstance(puzzle, Puzzle):
        raise BadPuzzle(Message("bad-puzzle.wrong-type", value=quoted(puzzle)))


def bad_clue(value: object, place: Message) -> BadPuzzle:
    """Make the error for a clue, read from a text or an object, that is neither in range nor "?"."""
    return BadPuzzle(Message("bad-puzzle.clue", place=place, value=quoted(value), most=MAX_CLUE))


def bad_flag(name: str, value: object, place: Message) -> BadPuzzle:
    """Make the error for a flag's value that is neither 0 nor 1."""
    return BadPuzzle(Message("table.bad-flag", name=name, value=quoted(value), place=place))
