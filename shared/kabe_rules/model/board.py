"""What a player or a solver has marked on a puzzle."""

from __future__ import annotations

from kabe_rules.model.errors import BadBoard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    Move = Sequence[tuple[int, int]]
    """(slot, new mark) pairs. One drag is one move."""

UNDECIDED = 0
FILLED = 1
CLEARED = 2
SYMBOLS = "-#."
"""The character of each mark, in the order above."""
_MARKS = {UNDECIDED: UNDECIDED, FILLED: FILLED, CLEARED: CLEARED}
_MARK_RULE = "a mark is UNDECIDED, FILLED or CLEARED"


class Board:
    """One mark for each slot of a puzzle. A board never changes: a move gives a new one."""

    def __init__(self, marks: Iterable[int]) -> None:
        try:
            self.marks = tuple([_MARKS[mark] for mark in marks])
        except (KeyError, TypeError):
            raise BadBoard(f"a board takes a flat list of marks, and {_MARK_RULE}") from None

    def after(self, move: Move) -> Board:
        marks = list(self.marks)
        for slot, mark in checked_move(move, len(marks)):
            marks[slot] = mark
        return trusted_board(marks)

    def shared_with(self, other: Board) -> Board:
        """The marks on which both boards agree."""
        pairs = zip(self.marks, other.marks, strict=True)
        return trusted_board([mine if mine == theirs else UNDECIDED for mine, theirs in pairs])

    def __str__(self) -> str:
        return "".join([SYMBOLS[mark] for mark in self.marks])

    def __repr__(self) -> str:
        return f"<Board {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.marks == other.marks

    def __hash__(self) -> int:
        return hash(self.marks)


def trusted_board(marks: list[int]) -> Board:
    """A board of marks that are known to be sound, so that a move does not pay for checking them all."""
    board = Board(())
    board.marks = tuple(marks)
    return board


def checked_move(move: Move, slot_count: int) -> list[tuple[int, int]]:
    slots = range(slot_count)
    try:
        # A negative index would count from the end.
        return [(slots[slot if slot >= 0 else slot_count], _MARKS[mark]) for slot, mark in move]
    except (LookupError, TypeError, ValueError):
        rule = f"a slot is from 0 to {slot_count - 1}, and {_MARK_RULE}"
        raise BadBoard(f"a move is a list of (slot, mark) pairs; {rule}") from None
