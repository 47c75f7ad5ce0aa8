"""The board as bit sets, with a frame of spare bits on all four sides."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from kabe_engine.core.bits import BitGrid
from kabe_engine.core.squares import squares_within
from kabe_rules import CLEARED, FILLED, Board

DIGIT_TO_MARK = bytes.maketrans(b"01", bytes([FILLED, CLEARED]))
MARK_TO_DIGIT = {
    mark: bytes(ord("1" if byte == mark else "0") for byte in range(256)) for mark in (FILLED, CLEARED)
}


class Layout(BitGrid):
    """The frame lets the edge be treated as land, and makes each cell's index usable as a SAT variable.

    A *block* is a square of four cells, named by its top left one.
    """

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        stride = self.stride
        self.origin = stride + 1
        self.all <<= self.origin
        self.frame = (1 << (height + 2) * stride + 1) - 1 ^ self.all
        self.blocks = squares_within(self, self.all)
        self.edge = self.grow(self.frame)

    def bit(self, cell: int) -> int:
        return 1 << cell + cell // self.width + self.origin

    def bits(self, cells: Iterable[int]) -> int:
        return super().bits(cells) << self.origin

    def cells(self, bits: int) -> list[int]:
        return super().cells(bits >> self.origin)

    def rows(self) -> list[list[int]]:
        """The index of each cell."""
        starts = range(self.origin, self.origin + self.height * self.stride, self.stride)
        return [list(range(start, start + self.width)) for start in starts]

    def edge_steps(self) -> list[tuple[int, int]]:
        """Each pair of indices that follow one another round the edge. None on a board one cell wide."""
        if min(self.width, self.height) == 1:
            return []
        top, *middle, bottom = self.rows()
        ring = top + [row[-1] for row in middle] + bottom[::-1] + [row[0] for row in middle[::-1]]
        return list(pairwise([*ring, ring[0]]))

    def sides(self, index: int) -> tuple[int, int, int, int]:
        return index - self.stride, index - 1, index + 1, index + self.stride

    def marked(self, board: Board, mark: int) -> int:
        digits, width = bytes(board.marks).translate(MARK_TO_DIGIT[mark]), self.width
        rows = [digits[start : start + width] for start in range(0, len(digits), width)]
        return int(b"0".join(rows)[::-1], 2) << self.origin

    def board(self, land: int) -> Board:
        """The finished board with this land."""
        marks = bytearray(f"{land >> self.origin:0{self.height * self.stride}b}"[::-1], "ascii")
        del marks[self.width :: self.stride]
        return Board(marks.translate(DIGIT_TO_MARK))


@lru_cache(maxsize=64)
def layout_of(width: int, height: int) -> Layout:
    return Layout(width, height)
