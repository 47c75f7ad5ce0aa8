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


class FramedGrid(BitGrid):
    """A bit grid with a frame of spare cells round the board.

    The frame lets the outside be treated as land. It also keeps every cell's *index*, the place of its bit,
    above 0, so that the index can serve as a SAT variable. `squares` holds the top left cell of each square
    on the board, and `rim` the cells that touch the frame.
    """

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        stride = self.stride
        self.origin = stride + 1
        self.all <<= self.origin
        self.frame = (1 << (height + 2) * stride + 1) - 1 ^ self.all
        self.squares = squares_within(self, self.all)
        self.rim = self.grow(self.frame)

    def bit(self, cell: int) -> int:
        return 1 << cell + cell // self.width + self.origin

    def bits(self, cells: Iterable[int]) -> int:
        return super().bits(cells) << self.origin

    def cells(self, bits: int) -> list[int]:
        return super().cells(bits >> self.origin)

    def rows(self) -> list[list[int]]:
        """List the cells' indices, row by row."""
        starts = range(self.origin, self.origin + self.height * self.stride, self.stride)
        return [list(range(start, start + self.width)) for start in starts]

    def columns(self) -> list[list[int]]:
        """List the cells' indices, column by column."""
        return [list(column) for column in zip(*self.rows(), strict=True)]

    def rim_steps(self) -> list[tuple[int, int]]:
        """List each pair of indices that follow one another round the rim. A board one cell wide has none."""
        if min(self.width, self.height) == 1:
            return []
        top, *middle, bottom = self.rows()
        ring = top + [row[-1] for row in middle] + bottom[::-1] + [row[0] for row in middle[::-1]]
        return list(pairwise([*ring, ring[0]]))

    def outline_points(self) -> list[tuple[int, ...]]:
        """For each point where grid lines meet on the board's outline, list the cells that touch it."""
        rows = self.rows()
        return [*self.rim_steps(), *[(rows[y][x],) for y in (0, -1) for x in (0, -1)]]

    def sides(self, index: int) -> tuple[int, int, int, int]:
        """Return the indices of a cell's four neighbours, some of which may lie in the frame."""
        return index - self.stride, index - 1, index + 1, index + self.stride

    def marked(self, board: Board, mark: int) -> int:
        """Return the set of cells that have this mark on the board."""
        digits, width = bytes(board.marks).translate(MARK_TO_DIGIT[mark]), self.width
        rows = [digits[start : start + width] for start in range(0, len(digits), width)]
        return int(b"0".join(rows)[::-1], 2) << self.origin

    def board(self, land: int) -> Board:
        """Make the finished board that has this land, and sea everywhere else."""
        marks = bytearray(f"{land >> self.origin:0{self.height * self.stride}b}"[::-1], "ascii")
        del marks[self.width :: self.stride]
        return Board(marks.translate(DIGIT_TO_MARK))


@lru_cache(maxsize=64)
def framed_grid(width: int, height: int) -> FramedGrid:
    """Return the framed grid of this size. Recent ones are shared."""
    return FramedGrid(width, height)
