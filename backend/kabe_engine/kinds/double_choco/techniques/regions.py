"""The parts that marks divide a board into. A part that a move leaves alone is handed on as it is."""

from functools import cached_property
from operator import attrgetter

from kabe_engine.kinds.double_choco.techniques.edges import Paths
from kabe_engine.kinds.double_choco.techniques.givens import Givens

LARGEST_SEARCHED_SPACE = 200
"""Nobody looks for a bottleneck in more cells than this, and a board of huge numbers would take long."""
READING_ORDER = attrgetter("first")


class Block:
    """A block is a set of cells that are known to share a room."""

    __slots__ = (
        "around",
        "cells",
        "counts",
        "first",
        "halves",
        "inside",
        "is_room",
        "key",
        "min_size",
        "size",
    )

    def __init__(self, givens: Givens, cells: int) -> None:
        white, gray = givens.colours
        self.cells = cells
        self.key = cells.bit_length()
        """This tells a position's blocks apart. `cells` would too, but long integers hash badly."""
        self.first = (cells & -cells).bit_length()
        self.halves = (cells & white, cells & gray)
        """These are its cells of each colour, which are its halves so far."""
        self.counts = whites, grays = (self.halves[0].bit_count(), self.halves[1].bit_count())
        self.size = givens.number_in(cells)
        """Each finished half has this many cells. It is 0 if the block has no number."""
        self.min_size = max(self.size, whites, grays)
        """Each finished half has at least this many cells."""
        self.inside = givens.grid.inside(cells)
        self.around = givens.grid.around(cells)
        self.is_room = whites == grays == self.min_size and givens.is_room(cells)
        """This tells whether it is a legal room as it stands. Without a number it may still grow."""


class Field:
    """A field is cells of one colour that connect without crossing a wall. Each half lies in one field."""

    def __init__(self, givens: Givens, cells: int, walls: int, paths: Paths) -> None:
        self.cells = cells
        self.first = (cells & -cells).bit_length()
        self.count = cells.bit_count()
        self.contacts = givens.grid.around(cells) & ~walls
        """A contact is an edge to the other colour that is not a wall."""
        self._grid = givens.grid
        self._paths = paths

    @cached_property
    def cut_off_parts(self) -> list[tuple[int, int]]:
        """List each cell that is the only way from some others to a contact, with those others."""
        contact_cells = self._grid.ends(self.contacts) & self.cells
        inner = self.cells ^ contact_cells
        cut_off_parts = list(self._paths.cut_cells(contact_cells, inner)) if inner else []
        for part in self._paths.components(inner):
            ways_out = self._paths.step(part) & contact_cells
            if ways_out.bit_count() == 1:
                cut_off_parts.append((ways_out, part))
        return cut_off_parts


class Reach:
    """The cells into which a block can still grow."""

    def __init__(self, block: Block, excluded: int, paths: Paths) -> None:
        self.block = block
        self.first = block.first
        self._paths = paths
        self.excluded = excluded
        """These cells lie in other rooms. The set is kept up to date only in and beside `cells`."""
        size, (white, gray), (whites, grays) = block.size, block.halves, block.counts
        self.spaces = (
            paths.flood(white, ~excluded, size - whites) if white and size > whites else white,
            paths.flood(gray, ~excluded, size - grays) if gray and size > grays else gray,
        )
        """For each colour, these are the cells that a numbered block's half can reach before it is full."""
        self.cells = self.spaces[0] | self.spaces[1]

    @cached_property
    def bottlenecks(self) -> list[tuple[int, int]]:
        """List each half's space with the cells that the half needs, to be large enough and in one piece."""
        found = []
        for half, space in zip(self.block.halves, self.spaces, strict=True):
            if space.bit_count() > LARGEST_SEARCHED_SPACE:
                continue
            behind: dict[int, int] = {}
            for cut_cell, part in self._paths.cut_cells(self._paths.flood(half & -half, half), space):
                behind[cut_cell] = behind.get(cut_cell, cut_cell) | part
            spare = space.bit_count() - self.block.size
            needed = sum(
                cut_cell for cut_cell, lost in behind.items() if lost & half or lost.bit_count() > spare
            )
            if needed & ~half:
                found.append((space, needed & ~half))
        return found
