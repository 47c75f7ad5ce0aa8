"""What every kind of puzzle has in common."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED, Board, trusted_board
from kabe_rules.model.errors import BadBoard, BadPuzzle
from kabe_rules.model.grid import grid_of
from kabe_rules.model.symmetry import SYMMETRIES, TRANSPOSE, source_cells
from kabe_rules.model.tables import is_whole_number, rows_of
from kabe_rules.text.message import Message
from kabe_rules.text.words import counted, quoted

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
    """A size and its clues, which never change. Each kind is a subclass."""

    kind = ""
    title = ""
    flags: tuple[str, ...] = ()
    """Names of the kind's tables of 0 and 1, one value a cell. They follow `clues` in the constructor."""

    def __init__(self, width: int, height: int, clues: Iterable[int]) -> None:
        self.grid = grid_of(width, height)
        self.width = width
        self.height = height
        self.clues = self._one_per_cell(clues, "clues")
        self.clue_cells = [cell for cell, clue in enumerate(self.clues) if clue != NO_CLUE]
        for cell in self.clue_cells:
            clue = self.clues[cell]
            if not is_whole_number(clue) or not UNKNOWN <= clue <= MAX_CLUE:
                raise bad_clue(clue, self.grid.place(cell), "NO_CLUE or UNKNOWN")

    @property
    def slot_count(self) -> int:
        raise NotImplementedError

    def slot_cells(self, slot: int) -> tuple[int, ...]:
        """The cells that a slot lies on or between."""
        raise NotImplementedError

    def given_marks(self) -> list[tuple[int, int]]:
        """The (slot, mark) pairs that the puzzle itself fixes."""
        return []

    def start_board(self) -> Board:
        """The board before any move."""
        return trusted_board([UNDECIDED] * self.slot_count).after(self.given_marks())

    def fitted(self, board: Board | None) -> Board:
        """The board with the given marks filled in. Raises BadBoard if it is another puzzle's."""
        if board is None:
            return self.start_board()
        self._check_fit(board)
        missing = [(slot, mark) for slot, mark in self.given_marks() if board.marks[slot] == UNDECIDED]
        return board.after(missing) if missing else board

    def check(self, board: Board | None = None) -> Report:
        """Judge the marks by the rules alone; no solution is consulted."""
        return self._check(self.fitted(board))

    def board_to_dict(self, board: Board) -> dict[str, Any]:
        """The board in the API's shape. Raises BadBoard if it is another puzzle's."""
        self._check_fit(board)
        return self._write_board(board)

    def board_from_dict(self, data: object) -> Board:
        """The board that the API's shape holds. Raises BadBoard."""
        if not isinstance(data, dict):
            raise BadBoard(f"a board must be an object, not {quoted(data)}")
        return self.fitted(self._read_board(data))

    def to_dict(self) -> dict[str, Any]:
        """The puzzle in the API's shape."""
        clues = [None if clue == NO_CLUE else "?" if clue == UNKNOWN else clue for clue in self.clues]
        data: dict[str, Any] = {"kind": self.kind, "width": self.width, "height": self.height}
        data["clues"] = rows_of(clues, self.width, self.height)
        for name in self.flags:
            data[name] = rows_of(getattr(self, name), self.width, self.height)
        return data

    def layers(self) -> list[tuple[int, ...]]:
        """The clues and each table of flags, as the constructor takes them."""
        return [self.clues] + [getattr(self, name) for name in self.flags]

    def transformed(self, symmetry: int) -> Self:
        """The puzzle turned or mirrored; see `kabe_rules.model.symmetry`."""
        sources = source_cells(self.grid, symmetry)
        width, height = (self.height, self.width) if symmetry & TRANSPOSE else (self.width, self.height)
        return type(self)(width, height, *[[layer[cell] for cell in sources] for layer in self.layers()])

    def canonical(self) -> Self:
        """The one puzzle that stands for all eight turned and mirrored forms of this one."""
        forms = [self.transformed(symmetry) for symmetry in SYMMETRIES]
        return min(forms, key=lambda form: (form.width, form.layers()))

    def clue_at(self, cell: int) -> Message:
        """A clue as a sentence names it: "the 4 at row 2, column 5"."""
        return Message("cell.clue", clue=clue_text(self.clues[cell]), place=self.grid.place(cell))

    def clue_name(self, cell: int) -> str:
        """'4 at row 2, column 5', for a sentence to put after 'the'."""
        return f"{clue_text(self.clues[cell])} at {self.grid.place(cell)}"

    def _check(self, board: Board) -> Report:
        raise NotImplementedError

    def _read_board(self, data: dict[str, Any]) -> Board:
        raise NotImplementedError

    def _write_board(self, board: Board) -> dict[str, Any]:
        raise NotImplementedError

    def _check_fit(self, board: object) -> None:
        if not isinstance(board, Board):
            raise BadBoard(f"the board must be a Board, not {quoted(board)}; board_from_dict() makes one")
        if len(board.marks) != self.slot_count:
            found = counted(len(board.marks), "mark")
            raise BadBoard(f"the board has {found}, and this puzzle takes {self.slot_count}")

    def _one_per_cell(self, values: Iterable[int], name: str) -> tuple[int, ...]:
        if not hasattr(values, "__iter__"):
            raise BadPuzzle(f'"{name}" must be a flat list, not {quoted(values)}')
        layer = tuple(values)
        if len(layer) != self.grid.size:
            raise BadPuzzle(f'"{name}" has {counted(len(layer), "cell")}, {self.grid.size} expected')
        return layer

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
        return f"<{self.title} {self.width}x{self.height}, {counted(len(self.clue_cells), 'clue')}>"


def check_puzzle(puzzle: object) -> None:
    if not isinstance(puzzle, Puzzle):
        raise BadPuzzle(f"the puzzle must be a Puzzle, not {quoted(puzzle)}; read() makes one")


def bad_clue(value: object, place: Message, others: str = '"?"') -> BadPuzzle:
    rule = f"a clue is a whole number from 1 to {MAX_CLUE}, or {others}"
    return BadPuzzle(f"the clue at {place} is {quoted(value)}; {rule}")
