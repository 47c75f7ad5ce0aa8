"""What a player or a solver has marked on a puzzle."""

from __future__ import annotations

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


class Board:
    """One mark for each slot of a puzzle. A board never changes: a move gives a new one."""

    def __init__(self, marks: Iterable[int]) -> None:
        self.marks = tuple(marks)

    def after(self, move: Move) -> Board:
        marks = list(self.marks)
        for slot, mark in move:
            marks[slot] = mark
        return Board(marks)

    def shared_with(self, other: Board) -> Board:
        """The marks on which both boards agree."""
        pairs = zip(self.marks, other.marks, strict=True)
        return Board([mine if mine == theirs else UNDECIDED for mine, theirs in pairs])

    def __str__(self) -> str:
        return "".join([SYMBOLS[mark] for mark in self.marks])

    def __repr__(self) -> str:
        return f"<Board {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.marks == other.marks

    def __hash__(self) -> int:
        return hash(self.marks)
