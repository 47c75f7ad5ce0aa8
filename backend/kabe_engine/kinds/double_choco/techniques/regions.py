"""The parts that marks divide a board into. A part that a move leaves alone is handed on as it is."""

from functools import cached_property

from kabe_engine.kinds.double_choco.techniques.edges import Paths
from kabe_engine.kinds.double_choco.techniques.givens import Givens

LARGEST_SEARCHED_SPACE = 200
"""Nobody looks for a bottleneck in more cells than this, and a board of huge numbers would take long."""


class Block:
    """Cells known to share a room."""

    __slots__ = ("around", "cells", "counts", "halves", "inside", "is_room", "least", "size")

    def __init__(self, givens: Givens, cells: int) -> None:
        white, gray = givens.colours
        self.cells = cells
        self.halves = (cells & white, cells & gray)
        """Its cells of each colour: the halves so far."""
        self.counts = whites, grays = (self.halves[0].bit_count(), self.halves[1].bit_count())
        self.size = givens.number_in(cells)
        """The cells in each finished half, or 0 if no number says."""
        self.least = max(self.size, whites, grays)
        """The fewest cells that each finished half can have."""
        self.inside = givens.grid.inside(cells)
        self.around = givens.grid.around(cells)
        self.is_room = whites == grays == self.least and givens.is_room(cells)
        """Whether it is a legal room as it stands. Without a number it may still grow."""


class Field:
    """The cells of one colour that connect without crossing a wall. Each half lies in one field."""

    def __init__(self, givens: Givens, cells: int, walls: int, paths: Paths) -> None:
        self.cells = cells
        self.first = cells & -cells
        self.count = cells.bit_count()
        self.doors = givens.grid.around(cells) & ~walls
        """Its edges to the other colour that are not walls."""
        self._grid = givens.grid
        self._paths = paths

    @cached_property
    def pockets(self) -> list[tuple[int, int]]:
        """Each cell that is the only way to a door from some others, with those others."""
        shore = self._grid.ends(self.doors) & self.cells
        inland = self.cells ^ shore
        pockets = list(self._paths.gates(shore, inland)) if inland else []
        for part in self._paths.components(inland):
            ways_out = self._paths.step(part) & shore
            if ways_out.bit_count() == 1:
                pockets.append((ways_out, part))
        return pockets


class Outlook:
    """Where a block may grow."""

    def __init__(self, block: Block, barred: int, paths: Paths) -> None:
        self._block = block
        self._paths = paths
        self.barred = barred
        """Cells known to lie in other rooms. Kept up to date only in and beside `zone`."""
        size, (white, gray), (whites, grays) = block.size, block.halves, block.counts
        self.spaces = (
            paths.flood(white, ~barred, size - whites) if white and size > whites else white,
            paths.flood(gray, ~barred, size - grays) if gray and size > grays else gray,
        )
        """For each colour, the cells that a numbered block's half can reach before it is full."""
        self.zone = self.spaces[0] | self.spaces[1]

    @cached_property
    def bottlenecks(self) -> list[tuple[int, int]]:
        """The (space, cells) without any one of which a half would be too small, or stay in pieces."""
        found = []
        for half, space in zip(self._block.halves, self.spaces, strict=True):
            if space.bit_count() > LARGEST_SEARCHED_SPACE:
                continue
            behind: dict[int, int] = {}
            for gate, part in self._paths.gates(self._paths.flood(half & -half, half), space):
                behind[gate] = behind.get(gate, gate) | part
            spare = space.bit_count() - self._block.size
            needed = sum(gate for gate, lost in behind.items() if lost & half or lost.bit_count() > spare)
            if needed & ~half:
                found.append((space, needed & ~half))
        return found
