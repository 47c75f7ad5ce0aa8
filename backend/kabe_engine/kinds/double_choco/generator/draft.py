"""A Double Choco in the making."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid
from kabe_rules import NO_CLUE, DoubleChoco


def half_size(room: int) -> int:
    return room.bit_count() // 2


@dataclass(frozen=True)
class Draft:
    """A draft holds the rooms placed so far, with their colours and clues, as bit sets. It never changes."""

    grid: EdgeGrid
    symmetric: bool
    rooms: tuple[int, ...] = ()
    """The rooms in the order of placing, which is the reverse of an order in which they can be found."""
    placed: int = 0
    gray: int = 0
    clued: int = 0
    """The cells that show a clue. Symmetry may put some on empty cells, for rooms still to come."""
    hard_patch: int = 0
    """The cells of the rooms that need an expert's proof."""

    @property
    def empty(self) -> int:
        """The cells that no room covers yet."""
        return self.grid.all ^ self.placed

    @property
    def area(self) -> int:
        return self.grid.width * self.grid.height

    @property
    def progress(self) -> float:
        return self.placed.bit_count() / self.area

    @property
    def blank(self) -> int:
        """The placed cells that have no clue, and can take one without making the hard patch easier."""
        return self.placed & ~(self.clued | self.hard_patch | self._counterparts(self.hard_patch))

    def rooms_at(self, cells: int) -> Iterator[int]:
        """Yield the rooms that hold any of the cells."""
        return (room for room in self.rooms if room & cells)

    def with_room(self, white: int, gray: int) -> Self:
        room = white | gray
        return replace(self, rooms=(*self.rooms, room), placed=self.placed | room, gray=self.gray | gray)

    def with_clue(self, cell: int) -> Self:
        return replace(self, clued=self.clued | cell | self._counterparts(cell))

    def without_clue(self, cell: int) -> Self:
        return replace(self, clued=self.clued & ~(cell | self._counterparts(cell)))

    def as_hard_patch(self) -> Self:
        """Return the draft with all its rooms so far counted as its hard patch."""
        return replace(self, hard_patch=self.placed)

    def without(self, room: int) -> Self:
        """Remove a room. The others keep their clues, since solving the board may rest on any of them."""
        placed = self.placed ^ room
        clued = self.clued & placed
        rooms = tuple(other for other in self.rooms if other != room)
        return replace(
            self, rooms=rooms, placed=placed, gray=self.gray & placed, clued=clued | self._counterparts(clued)
        )

    def opposite(self, cells: int) -> int:
        """Return where the cells land when the board is turned by 180 degrees."""
        return int(f"{cells:0{self.grid.all.bit_length()}b}"[::-1], 2)

    def _counterparts(self, cells: int) -> int:
        """Return the cells on which symmetry demands clues, if these cells have clues."""
        return self.opposite(cells) if self.symmetric else 0

    def puzzle(self, cells: int = -1) -> DoubleChoco:
        """Make the puzzle. If `cells` is given, only those cells keep their clues and their gray."""
        grid = self.grid
        clues = [NO_CLUE] * self.area
        gray = [0] * self.area
        for room in self.rooms_at(self.clued & cells):
            for cell in grid.cells(room & self.clued & cells):
                clues[cell] = half_size(room)
        for cell in grid.cells(self.gray & cells):
            gray[cell] = 1
        return DoubleChoco(grid.width, grid.height, clues, gray)
