"""What the sentences of every kind have in common."""

from collections.abc import Callable

from kabe_engine.core.bits import BitGrid
from kabe_engine.logic.technique import Account, Reason

MOST_NAMED_CELLS = 2
"""More are left for the board to show."""


class Naming:
    """An account whose words name its marks. An earlier step of its round may have made some of them."""

    __slots__ = ("marks", "words")

    def __init__(self, words: Callable[[int], Reason], marks: int) -> None:
        self.words = words
        self.marks = marks

    def __call__(self) -> Reason:
        return self.words(self.marks)


def told(account: Account, new_marks: int) -> Reason:
    """The account, for a step that makes only these of its marks."""
    return account.words(new_marks) if isinstance(account, Naming) else account()


def direction(grid: BitGrid, cells: int, neighbour: int) -> str:
    """'downwards': the way from the cells to one that touches them."""
    ways = {"downwards": cells << grid.stride, "upwards": cells >> grid.stride, "to the right": cells << 1}
    return next((way for way, moved in ways.items() if moved & neighbour), "to the left")
