"""Cutting a large area into pieces along straight lines, in the hope that each piece can be tiled alone.

A piece is far easier to tile than as many cells with open surroundings, since its outline rules out most
rooms and its colours must balance. A cut is only a guess, so a piece without a tiling proves nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.kinds.double_choco.solver.deduction import split_areas
from kabe_engine.kinds.double_choco.solver.plan import LARGE_AREA
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room

SMALL_PIECE = 100
"""A piece of this many cells is not cut further."""
LINES_TRIED = 6
SPARE_FAILURES = 12
"""At most this many failed cuts are followed by another."""


class Line(NamedTuple):
    """The line that follows a row or a column."""

    axis: int
    """This is 0 for a row, and 1 for a column."""
    after: int


class StraightCuts:
    """`board` has the whole board's candidates. `tile_piece` takes a piece's, and returns rooms or None."""

    def __init__(
        self,
        tables: PuzzleTables,
        board: Candidates,
        tile_piece: Callable[[Candidates], list[Room] | None],
        deadline: Deadline,
    ) -> None:
        self._tables = tables
        self._board = board
        self._steps = tables.grid.width, 1
        """The step from a cell to the next, along each axis."""
        self._tile_piece = tile_piece
        self._deadline = deadline
        self._spare_failures = SPARE_FAILURES

    def tiling(self, area: Candidates, *, retry: bool = True) -> list[Room] | None:
        """Tile the parts of the likeliest cut. If that fails, and `retry` allows it, try the next."""
        for parts in self._cuts(area) if len(area.holding) > SMALL_PIECE else ():
            if rooms := self._tiling_of_all(parts):
                return rooms
            if not retry or not self._spare_failures:
                break
            self._spare_failures -= 1
        return None

    def _tiling_of_all(self, parts: list[Candidates]) -> list[Room] | None:
        """Tile each part by further cuts, or whole where those fail. A large one cannot be tried whole."""
        rooms: list[Room] = []
        for part in parts:
            found = self.tiling(part, retry=len(part.holding) > LARGE_AREA) or self._tile_piece(part)
            if not found:
                return None
            rooms += found
        return rooms

    def _cuts(self, piece: Candidates) -> Iterator[list[Candidates]]:
        """Yield the parts that each likely line makes, unless it leads to a plain contradiction."""
        width = self._tables.grid.width
        for line in self._lines(piece)[:LINES_TRIED]:
            first = {cell for cell in piece.holding if divmod(cell, width)[line.axis] <= line.after}
            parts: list[Candidates] = []
            try:
                for cells in first, piece.holding.keys() - first:
                    side = piece.within(cells)
                    side.prune(self._deadline)
                    parts += map(side.part, split_areas(self._tables, side))
            except Contradiction:
                continue
            yield parts

    def _lines(self, piece: Candidates) -> list[Line]:
        """List the lines that no known join of the piece crosses, and that leave both sides balanced.

        Those that run furthest over the board without a known join come first, since they are the least
        likely to do so by chance. Among equals, the one nearest the middle does.
        """
        grid = self._tables.grid
        surplus: Counter[Line] = Counter()
        beside: dict[Line, int] = {}
        joined: set[Line] = set()
        for cell in piece.holding:
            for axis, place in enumerate(divmod(cell, grid.width)):
                line, other = Line(axis, place), cell + self._steps[axis]
                surplus[line] += 1 if self._tables.gray[cell] else -1
                if other in piece.holding and place + 1 < (grid.height, grid.width)[axis]:
                    beside[line] = cell
                    if piece.are_joined(cell, other):
                        joined.add(line)
        middle = [fmean({line.after for line in surplus if line.axis == axis}) for axis in (0, 1)]
        lines, total = [], 0
        for line in sorted(surplus):  # the rows' total is back at 0 when the columns start
            total += surplus[line]
            if not total and line in beside and line not in joined:
                lines.append(line)
        return sorted(
            lines,
            key=lambda line: (-self._clear_length(line, beside[line]), abs(line.after - middle[line.axis])),
        )

    def _clear_length(self, line: Line, start: int) -> int:
        """Count the edges of the line, both ways from the one beside `start`, up to the first known joins."""
        grid = self._tables.grid
        across, along = self._steps[line.axis], self._steps[1 - line.axis]
        place, end = (start // grid.width, grid.height) if line.axis else (start % grid.width, grid.width)
        length = 0
        for offsets in range(end - place), range(-1, -place - 1, -1):
            for offset in offsets:
                cell = start + offset * along
                if self._board.are_joined(cell, cell + across):
                    break
                length += 1
        return length
