"""A board in the making: the rooms laid so far, with their colours and clues."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from kabe_engine.bits import single_bits
from kabe_engine.double_choco.techniques.edges import EdgeGrid
from kabe_rules import NO_CLUE, DoubleChoco


def half_size(room: int) -> int:
    return room.bit_count() // 2


@dataclass(frozen=True)
class Draft:
    grid: EdgeGrid
    symmetric: bool
    rooms: tuple[int, ...] = ()
    """In the order of laying, which is the reverse of an order in which they can be solved."""
    laid: int = 0
    gray: int = 0
    clued: int = 0
    """The cells that show their room's size. Symmetry may put some in the hole, for rooms still to come."""

    @property
    def hole(self) -> int:
        return self.grid.all ^ self.laid

    def rooms_at(self, cells: int) -> Iterator[int]:
        return (room for room in self.rooms if room & cells)

    def with_room(self, white: int, gray: int) -> Self:
        room = white | gray
        return replace(self, rooms=(*self.rooms, room), laid=self.laid | room, gray=self.gray | gray)

    def with_clue(self, cell: int) -> Self:
        return replace(self, clued=self.clued | cell | self._counterparts(cell))

    def without(self, room: int) -> Self:
        """Every laid room keeps its clues, since the way through the board may rest on any of them."""
        laid = self.laid ^ room
        clued = self.clued & laid
        rooms = tuple(other for other in self.rooms if other != room)
        return replace(
            self, rooms=rooms, laid=laid, gray=self.gray & laid, clued=clued | self._counterparts(clued)
        )

    def _counterparts(self, cells: int) -> int:
        """Where symmetry asks for clues, given some."""
        if not self.symmetric:
            return 0
        last = 1 << self.grid.all.bit_length() - 1
        return sum(last // cell for cell in single_bits(cells))

    def puzzle(self, cells: int = -1) -> DoubleChoco:
        """The puzzle, or one that has only the clues and gray of some cells."""
        grid = self.grid
        clues = [NO_CLUE] * (grid.width * grid.height)
        gray = [0] * len(clues)
        for room in self.rooms_at(self.clued & cells):
            for cell in grid.cells(room & self.clued & cells):
                clues[cell] = half_size(room)
        for cell in grid.cells(self.gray & cells):
            gray[cell] = 1
        return DoubleChoco(grid.width, grid.height, clues, gray)
