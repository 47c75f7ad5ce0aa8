"""The marks that a player or a solver has made on a puzzle."""

from __future__ import annotations

from kabe_rules.model.errors import BadBoard
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    Move = Sequence[tuple[int, int]]
    """A move is a list of (slot, new mark) pairs. One drag across the board makes one move."""

UNDECIDED = 0
FILLED = 1
CLEARED = 2
SYMBOLS = "-#."
"""The character of each mark, in the order above."""
_MARKS = {UNDECIDED: UNDECIDED, FILLED: FILLED, CLEARED: CLEARED}


class Board:
    """A board holds one mark for each slot of a puzzle. It never changes: a move gives a new board."""

    def __init__(self, marks: Iterable[int]) -> None:
        try:
            self.marks = tuple([_MARKS[mark] for mark in marks])
        except (KeyError, TypeError):
            raise BadBoard(Message("bad-board.marks")) from None

    def after(self, move: Move) -> Board:
        """Return the board that the move leads to."""
        marks = list(self.marks)
        for slot, mark in checked_move(move, len(marks)):
            marks[slot] = mark
        return trusted_board(marks)

    def shared_with(self, other: Board) -> Board:
        """Return a board with only the marks on which this board and the other agree."""
        pairs = zip(self.marks, other.marks, strict=True)
        return trusted_board([mine if mine == theirs else UNDECIDED for mine, theirs in pairs])

    def filled_only(self) -> Board:
        """Return the board without its cleared marks, which would only clutter a printed answer."""
        return trusted_board([mark if mark == FILLED else UNDECIDED for mark in self.marks])

    def __str__(self) -> str:
        return "".join([SYMBOLS[mark] for mark in self.marks])

    def __repr__(self) -> str:
        return f"<Board {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.marks == other.marks

    def __hash__(self) -> int:
        return hash(self.marks)


def trusted_board(marks: list[int]) -> Board:
    """Make a board without checking its marks, so that a move does not pay for checking them all."""
    board = Board(())
    board.marks = tuple(marks)
    return board


def checked_move(move: Move, slot_count: int) -> list[tuple[int, int]]:
    """Return the move as a list. Raises BadBoard if one of its slots or marks does not exist."""
    slots = range(slot_count)
    try:
        # A negative index would count from the end.
        return [(slots[slot if slot >= 0 else slot_count], _MARKS[mark]) for slot, mark in move]
    except (LookupError, TypeError, ValueError):
        raise BadBoard(Message("bad-board.move", last=slot_count - 1)) from None
