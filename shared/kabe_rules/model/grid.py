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

_recent_grids: list[Grid] = []


def check_size(width: int, height: int) -> None:
    """Refuse an impossible size. Readers call this before they allocate anything."""
    if width < 1 or height < 1:
        raise BadPuzzle(Message("size.empty", side=quoted(min(width, height))))
    if width > MAX_SIDE or height > MAX_SIDE:
        raise TooLarge(Message("size.side-too-long", most=MAX_SIDE, side=quoted(max(width, height))))
    count = width * height
    if count > MAX_CELLS:
        raise TooLarge(
            Message("size.too-many-cells", most=MAX_CELLS, width=width, height=height, count=count)
        )


def grid_of(width: int, height: int) -> Grid:
    """Return the grid of this size. Recent grids are shared, so that their tables are built once."""
    for side in (width, height):
        if not is_whole_number(side):
            raise BadPuzzle(Message("size.not-whole", value=quoted(side)))
    for grid in _recent_grids:
        if grid.width == width and grid.height == height:
            return grid
    grid = Grid(width, height)
    _recent_grids[:] = [grid, *_recent_grids[: REMEMBERED_GRIDS - 1]]
    return grid


class Grid:
    """A grid knows which cells and edges touch. Each of its tables is built when it is first needed."""

    def __init__(self, width: int, height: int) -> None:
        check_size(width, height)
        self.width = width
        self.height = height
        self.size = width * height
        self.right_edge_count = (width - 1) * height
        self.edge_count = self.right_edge_count + width * (height - 1)
        self._edge_cells: list[tuple[int, int]] | None = None
        self._neighbours: list[list[int]] | None = None
        self._cell_edges: list[list[tuple[int, int]]] | None = None

    @property
    def edge_cells(self) -> list[tuple[int, int]]:
        """For each edge, this lists the two cells beside it, the upper or left one first."""
        if self._edge_cells is None:
            width = self.width
            rights = [(cell, cell + 1) for cell in range(self.size) if (cell + 1) % width]
            self._edge_cells = rights + [(cell, cell + width) for cell in range(self.size - width)]
        return self._edge_cells

    @property
    def neighbours(self) -> list[list[int]]:
        """For each cell, this lists the cells that share a side with it."""
        if self._neighbours is None:
            neighbours: list[list[int]] = [[] for _ in range(self.size)]
            for first, second in self.edge_cells:
                neighbours[first].append(second)
                neighbours[second].append(first)
            self._neighbours = neighbours
        return self._neighbours

    @property
    def cell_edges(self) -> list[list[tuple[int, int]]]:
        """For each cell, this lists its inner edges, as (edge, cell on the other side) pairs."""
        if self._cell_edges is None:
            cell_edges: list[list[tuple[int, int]]] = [[] for _ in range(self.size)]
            for edge, (first, second) in enumerate(self.edge_cells):
                cell_edges[first].append((edge, second))
                cell_edges[second].append((edge, first))
            self._cell_edges = cell_edges
        return self._cell_edges

    def edge_between(self, first: int, second: int) -> int:
        """Return the edge between two neighbouring cells."""
        cell = min(first, second)
        if abs(first - second) == self.width:
            return self.right_edge_count + cell
        return cell - cell // self.width

    def distance(self, first: int, second: int) -> int:
        """Count the moves along rows and columns from one cell to another."""
        width = self.width
        return abs(first // width - second // width) + abs(first % width - second % width)

    def coordinates(self, cell: int) -> list[int]:
        """Name a cell as the API does: [row, column], counted from 0."""
        return [cell // self.width, cell % self.width]

    def place(self, cell: int) -> Message:
        """Name a cell as a sentence does, counted from 1: "row 2, column 5"."""
        return Message("cell.place", row=cell // self.width + 1, column=cell % self.width + 1)
