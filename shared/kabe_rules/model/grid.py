"""The geometry of a rectangle of cells.

Cells are numbered row by row from 0. So are the edges between them: first every edge right of a
cell, then every edge below one.
"""

from __future__ import annotations

from kabe_rules.model.errors import BadPuzzle, TooLarge
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

MAX_SIDE = 200
MAX_CELLS = 10_000
REMEMBERED_GRIDS = 8

_recent: list[Grid] = []


def check_size(width: int, height: int) -> None:
    """Refuse an impossible size. Readers call this before they allocate anything."""
    if width < 1 or height < 1:
        raise BadPuzzle(f"a board needs at least one row and one column, not {quoted(min(width, height))}")
    if width > MAX_SIDE or height > MAX_SIDE:
        raise TooLarge(f"a board may have {MAX_SIDE} cells on a side, not {quoted(max(width, height))}")
    if width * height > MAX_CELLS:
        raise TooLarge(f"a board may have {MAX_CELLS} cells, and {width}x{height} has {width * height}")


def grid_of(width: int, height: int) -> Grid:
    """The grid of this size. Recent ones are shared, so that their tables are built once."""
    for side in (width, height):
        if not is_whole_number(side):
            raise BadPuzzle(f"a board's width and height must be whole numbers, not {quoted(side)}")
    for grid in _recent:
        if grid.width == width and grid.height == height:
            return grid
    grid = Grid(width, height)
    _recent[:] = [grid, *_recent[: REMEMBERED_GRIDS - 1]]
    return grid


class Grid:
    def __init__(self, width: int, height: int) -> None:
        check_size(width, height)
        self.width = width
        self.height = height
        self.size = width * height
        self.right_edge_count = (width - 1) * height
        self.edge_count = self.right_edge_count + width * (height - 1)
        self._edge_cells: list[tuple[int, int]] | None = None
        self._neighbours: list[list[int]] | None = None
        self._exits: list[list[tuple[int, int]]] | None = None

    @property
    def edge_cells(self) -> list[tuple[int, int]]:
        """For each edge, the two cells that it parts, the upper or left one first."""
        if self._edge_cells is None:
            width = self.width
            rights = [(cell, cell + 1) for cell in range(self.size) if (cell + 1) % width]
            self._edge_cells = rights + [(cell, cell + width) for cell in range(self.size - width)]
        return self._edge_cells

    @property
    def neighbours(self) -> list[list[int]]:
        """For each cell, the cells that share a side with it."""
        if self._neighbours is None:
            neighbours: list[list[int]] = [[] for _ in range(self.size)]
            for first, second in self.edge_cells:
                neighbours[first].append(second)
                neighbours[second].append(first)
            self._neighbours = neighbours
        return self._neighbours

    @property
    def exits(self) -> list[list[tuple[int, int]]]:
        """For each cell, its (edge, cell beyond that edge) pairs."""
        if self._exits is None:
            exits: list[list[tuple[int, int]]] = [[] for _ in range(self.size)]
            for edge, (first, second) in enumerate(self.edge_cells):
                exits[first].append((edge, second))
                exits[second].append((edge, first))
            self._exits = exits
        return self._exits

    def edge_between(self, first: int, second: int) -> int:
        """The edge that parts two neighbouring cells."""
        cell = min(first, second)
        if abs(first - second) == self.width:
            return self.right_edge_count + cell
        return cell - cell // self.width

    def coordinates(self, cell: int) -> list[int]:
        """[row, column], from 0, as the API gives a cell."""
        return [cell // self.width, cell % self.width]

    def place(self, cell: int) -> Message:
        """A cell as a sentence gives it, counted from 1: "row 2, column 5"."""
        return Message("cell.place", row=cell // self.width + 1, column=cell % self.width + 1)
