"""Listing every room that a block can become.

One half is grown cell by cell. Beside it goes the set of places where its twin could still lie, in
all eight orientations at once, so a shape is given up as soon as the other colour cannot match it.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Room
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.kinds.double_choco.techniques.twins import motions, placements


class TooManyShapes(Exception):
    """A listing passed its cap, and so proves nothing."""


def fitting_rooms(position: ChocoPosition, block: Block, cap: int) -> Iterator[Room]:
    """Yield each legal room that holds the block and keeps every mark.

    Raise TooManyShapes once the rooms and the partial halves on the way number more than `cap`. That total
    is the same however the board is turned.
    """
    return _Listing(position, block, cap).rooms()


class _Piece(NamedTuple):
    """A block's cells of one colour, which a half takes all or none of."""

    cells: int
    neighbours: int
    twin_places: int


class _Listing:
    """One search for a block's rooms, which counts its work against a cap."""

    def __init__(self, position: ChocoPosition, block: Block, cap: int) -> None:
        self._position, self._block, self._allowance = position, block, cap
        paths = position.field_paths
        free = position.unfinished & ~position.excluded(block)
        spaces = [paths.flood(half, free) for half in block.halves]
        if block.size:
            spaces = list(position.reaches[block.cells].spaces)
        colour = min(COLOURS, key=lambda colour: (-block.counts[colour], spaces[colour].bit_count()))
        self._seed = block.halves[colour] & -block.halves[colour]
        self._space = spaces[colour]
        self._twin_colour = position.givens.colours[1 - colour]
        self._twin_space = spaces[1 - colour] or paths.flood(
            self._touched_cells(self._space) & free, free, block.size - 1
        )
        self._motions = motions(position.grid.stride)
        self._pieces: dict[int, _Piece] = {}

    def rooms(self) -> Iterator[Room]:
        position, givens = self._position, self._position.givens
        for half in self._halves():
            excluded = givens.other_numbers(half.bit_count())
            if half & excluded or not givens.is_connected(half):
                continue
            held = position.joins.flood(half) & self._twin_colour
            touched = self._touched_cells(half)
            for twin in placements(givens.grid, half, self._twin_space & ~excluded, held & -held or touched):
                room = givens.room(half | twin)
                if twin & touched and position.fits(room):
                    self._spend()
                    yield room

    def _halves(self) -> Iterator[int]:
        """Yield each large enough set of pieces that grows from the block's own, and whose twin may fit."""
        inside, walls = self._position.grid.inside, self._position.filled
        min_size, most = self._block.min_size, self._block.size or self._space.bit_count()
        queue = deque([(0, self._seed, ~self._space, -1)])
        # Rooms come soonest if a number's half is completed, and if any other half is kept small.
        take = queue.pop if self._block.size else queue.popleft
        while queue:
            half, frontier, banned, twin_places = take()
            self._spend()
            count = half.bit_count()
            if count >= min_size:
                yield half
            while frontier and count < most:
                cell = frontier & -frontier
                cells, neighbours, places = self._pieces.get(cell) or self._piece(cell)
                grown, places = half | cells, places & twin_places
                if places and not cells & banned and grown.bit_count() <= most and not inside(grown) & walls:
                    queue.append((grown, (frontier | neighbours) & ~(grown | banned), banned, places))
                banned |= cells
                frontier &= ~cells

    def _piece(self, cell: int) -> _Piece:
        position = self._position
        cells = position.joins.flood(cell) & ~self._twin_colour if cell & position.joined_cells else cell
        places = -1
        for member in single_bits(cells):
            places &= self._twin_places(member)
        self._pieces[cell] = piece = _Piece(cells, position.field_paths.step(cells), places)
        return piece

    def _twin_places(self, cell: int) -> int:
        """Find where the seed's copy can lie so that this cell's copy fits too, in each orientation."""
        stride, space = self._position.grid.stride, self._twin_space
        row, column = divmod(cell.bit_length() - 1, stride)
        seed_row, seed_column = divmod(self._seed.bit_length() - 1, stride)
        places, board = 0, space.bit_length()
        for down, right in self._motions:
            offset = (row - seed_row) * down + (column - seed_column) * right
            places = places << board | (space >> offset if offset > 0 else space << -offset) & space
        return places

    def _touched_cells(self, cells: int) -> int:
        """Return the cells of the twin's colour that these touch with no wall between."""
        grid = self._position.grid
        return grid.ends(grid.around(cells) & self._position.open) & self._twin_colour

    def _spend(self) -> None:
        self._allowance -= 1
        if self._allowance < 0:
            raise TooManyShapes
