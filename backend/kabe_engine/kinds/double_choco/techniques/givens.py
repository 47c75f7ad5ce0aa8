"""What all positions of one puzzle share: the puzzle as bit sets, and the rooms that it allows."""

from collections.abc import Sequence
from typing import NamedTuple

from kabe_engine.core.bits import bit_indices, single_bits
from kabe_engine.kinds.double_choco.techniques.edges import CroppedGrid, edge_grid
from kabe_engine.kinds.double_choco.techniques.twins import are_alike, placements
from kabe_rules import DoubleChoco

WHITE, GRAY = COLOURS = (0, 1)
REMEMBERED_HALVES_TIMES_CELLS = 15_000_000
"""Bounds the memory for halves' rooms: each takes more on a larger board."""


class Room(NamedTuple):
    """A legal room, with the edges that drawing it would join and wall."""

    cells: int
    inside: int
    around: int


class Givens:
    """The puzzle's colours and numbers as bit sets, with caches of the rooms that they allow."""

    def __init__(self, puzzle: DoubleChoco, part: Sequence[int] = ()) -> None:
        """With the cells of a `part`, in reading order, the givens are of those alone."""
        self.puzzle = puzzle
        self.grid = grid = CroppedGrid(puzzle.grid, part) if part else edge_grid(puzzle.width, puzzle.height)
        self.cells = grid.bits(part) or grid.all
        cells = part or range(puzzle.grid.size)
        gray = grid.bits([cell for cell in cells if puzzle.gray[cell]])
        self.colours = (grid.all ^ gray, gray)
        self.colour_boundary = grid.around(gray)
        """The edges between a white cell and a gray one."""
        numbered = [cell for cell in cells if puzzle.clues[cell] > 0]
        self.numbered = grid.bits(numbered)
        """The cells with a number; `?` is none."""
        self._number_at = {
            index: puzzle.clues[cell]
            for index, cell in zip(bit_indices(self.numbered), numbered, strict=True)
        }
        self.with_number: dict[int, int] = {}
        for cell in single_bits(self.numbered):
            number = self.number_in(cell)
            self.with_number[number] = self.with_number.get(number, 0) | cell
        self._rooms_with: dict[tuple[int, int], list[Room]] = {}

    def colour_of(self, cells: int) -> int:
        """Return the colour of some cells that all have the same one."""
        return GRAY if cells & self.colours[GRAY] else WHITE

    def number_in(self, cells: int) -> int:
        """Return the first number on any of the cells, or 0."""
        numbered = cells & self.numbered
        return self._number_at[(numbered & -numbered).bit_length() - 1] if numbered else 0

    def other_numbers(self, size: int) -> int:
        """Return the cells whose numbers keep them out of a room with halves of this size."""
        return self.numbered ^ self.with_number.get(size, 0)

    def is_balanced(self, cells: int) -> bool:
        """Tell whether there are as many white cells as gray ones."""
        return cells.bit_count() == 2 * (cells & self.colours[GRAY]).bit_count()

    def is_connected(self, cells: int) -> bool:
        return self.grid.flood(cells & -cells, cells) == cells

    def is_room(self, cells: int) -> bool:
        """Tell whether some connected cells are a legal room."""
        white, gray = cells & self.colours[WHITE], cells & self.colours[GRAY]
        size = white.bit_count()
        if size != gray.bit_count() or cells & self.other_numbers(size):
            return False
        return self.is_connected(white) and self.is_connected(gray) and are_alike(self.grid, white, gray)

    def room(self, cells: int) -> Room:
        return Room(cells, self.grid.inside(cells), self.grid.around(cells))

    def rooms_with(self, half: int) -> list[Room]:
        """List every legal room on the unmarked board that has just these cells as one half."""
        key = half.bit_length(), half  # Bit sets that differ by a shift of 61 hash alike.
        rooms = self._rooms_with.get(key)
        if rooms is None:
            excluded = self.other_numbers(half.bit_count())
            free = self.colours[1 - self.colour_of(half)] & ~excluded
            is_half = not half & excluded and self.is_connected(half)
            twins = placements(self.grid, half, free, self.grid.grow(half)) if is_half else ()
            rooms = [self.room(half | twin) for twin in twins]
            if len(self._rooms_with) * self.grid.shift > REMEMBERED_HALVES_TIMES_CELLS:
                self._rooms_with.clear()
            self._rooms_with[key] = rooms
        return rooms
