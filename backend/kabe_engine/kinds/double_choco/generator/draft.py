"""A board in the making: the rooms laid so far, with their colours and clues."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid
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
    crux: int = 0
    """The cells of the rooms that make an expert puzzle one."""

    @property
    def hole(self) -> int:
        return self.grid.all ^ self.laid

    @property
    def area(self) -> int:
        return self.grid.width * self.grid.height

    @property
    def progress(self) -> float:
        return self.laid.bit_count() / self.area

    @property
    def blank(self) -> int:
        """The laid cells that can take a clue without giving the crux away."""
        return self.laid & ~(self.clued | self.crux | self._counterparts(self.crux))

    def rooms_at(self, cells: int) -> Iterator[int]:
        return (room for room in self.rooms if room & cells)

    def with_room(self, white: int, gray: int) -> Self:
        room = white | gray
        return replace(self, rooms=(*self.rooms, room), laid=self.laid | room, gray=self.gray | gray)

    def with_clue(self, cell: int) -> Self:
        return replace(self, clued=self.clued | cell | self._counterparts(cell))

    def without_clue(self, cell: int) -> Self:
        return replace(self, clued=self.clued & ~(cell | self._counterparts(cell)))

    def as_crux(self) -> Self:
        return replace(self, crux=self.laid)

    def without(self, room: int) -> Self:
        """Every laid room keeps its clues, since the way through the board may rest on any of them."""
        laid = self.laid ^ room
        clued = self.clued & laid
        rooms = tuple(other for other in self.rooms if other != room)
        return replace(
            self, rooms=rooms, laid=laid, gray=self.gray & laid, clued=clued | self._counterparts(clued)
        )

    def turned(self, cells: int) -> int:
        """Where a half turn of the board takes the cells."""
        return int(f"{cells:0{self.grid.all.bit_length()}b}"[::-1], 2)

    def _counterparts(self, cells: int) -> int:
        """Where symmetry asks for clues, given some."""
        return self.turned(cells) if self.symmetric else 0

    def puzzle(self, cells: int = -1) -> DoubleChoco:
        """The puzzle, or one that has only the clues and gray of some cells."""
        grid = self.grid
        clues = [NO_CLUE] * self.area
        gray = [0] * self.area
        for room in self.rooms_at(self.clued & cells):
            for cell in grid.cells(room & self.clued & cells):
                clues[cell] = half_size(room)
        for cell in grid.cells(self.gray & cells):
            gray[cell] = 1
        return DoubleChoco(grid.width, grid.height, clues, gray)
