"""Sets of edges as integers, beside the sets of cells of `kabe_engine.core.bits`.

The edge right of a cell has that cell's bit, and the edge below it the same bit `shift` places up.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from kabe_engine.core.bits import BitGrid, bit_indices
from kabe_rules.model.grid import Grid


class EdgeGrid(BitGrid):
    """A grid that has bit sets of edges as well as of cells."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.shift = self.stride * height
        self.edges = self.inside(self.all)
        corners = (1 << self.stride * (height + 1)) - 1
        self.frame_corners = corners ^ (self.all & self.all << 1 & self.all << self.stride)
        """The corners on the board's outline. A corner has the bit of the cell to its lower right."""
        self._slot_indices = dict(enumerate(bit_indices(self.edges)))
        self._slot_at = {index: slot for slot, index in self._slot_indices.items()}

    def slot_bits(self, slots: Iterable[int]) -> int:
        """Turn edges that are numbered as in `kabe_rules` into a bit set."""
        edges = 0
        for slot in slots:
            edges |= 1 << self._slot_indices[slot]
        return edges

    def slots(self, edges: int) -> list[int]:
        """Turn a bit set into edges that are numbered as in `kabe_rules`."""
        return [self._slot_at[index] for index in bit_indices(edges)]

    def inside(self, cells: int) -> int:
        """Return the edges with both ends in the set."""
        return cells & cells >> 1 | (cells & cells >> self.stride) << self.shift

    def around(self, cells: int) -> int:
        """Return the edges with just one end in the set."""
        return (cells ^ cells >> 1 | (cells ^ cells >> self.stride) << self.shift) & self.edges

    def touching(self, cells: int) -> int:
        """Return the edges with at least one end in the set."""
        return (cells | cells >> 1 | (cells | cells >> self.stride) << self.shift) & self.edges

    def ends(self, edges: int) -> int:
        """Return the cells on either side of the edges."""
        right, down = edges & self.all, edges >> self.shift
        return right | right << 1 | down | down << self.stride

    def paths(self, edges: int) -> "Paths":
        """Return the ways to move when only these edges may be crossed."""
        return Paths(self.stride, edges & self.all, edges >> self.shift)


class CroppedGrid(EdgeGrid):
    """The smallest rectangle round some cells of a board, which keeps their sets short.

    Cells and slots are still numbered as on the whole board.
    """

    def __init__(self, board: Grid, cells: Sequence[int]) -> None:
        columns = [cell % board.width for cell in cells]
        top, left = min(cells) // board.width, min(columns)
        super().__init__(max(columns) - left + 1, max(cells) // board.width - top + 1)
        self._cell_at = {
            index: (top + index // self.stride) * board.width + left + index % self.stride
            for index in bit_indices(self.all)
        }
        self._cell_indices = {cell: index for index, cell in self._cell_at.items()}
        self._slot_at = {
            index: board.edge_between(*self.cells(self.ends(1 << index))) for index in self._slot_at
        }
        self._slot_indices = {slot: index for index, slot in self._slot_at.items()}

    def bit(self, cell: int) -> int:
        return 1 << self._cell_indices[cell]

    def bits(self, cells: Iterable[int]) -> int:
        return sum({self.bit(cell) for cell in cells})

    def cells(self, bits: int) -> list[int]:
        return [self._cell_at[index] for index in bit_indices(bits)]


@lru_cache(maxsize=64)
def edge_grid(width: int, height: int) -> EdgeGrid:
    return EdgeGrid(width, height)


class Paths:
    """The ways to move from cell to cell when only some of the edges may be crossed."""

    __slots__ = ("_down", "_right", "_stride")

    def __init__(self, stride: int, right: int, down: int) -> None:
        """`right` and `down` hold the cells from which a move that way is allowed, and so is its reverse."""
        self._right = right
        self._down = down
        self._stride = stride

    def step(self, cells: int) -> int:
        """Return the cells that are one move from any of these."""
        right, down, stride = self._right, self._down, self._stride
        return (cells & right) << 1 | cells >> 1 & right | (cells & down) << stride | cells >> stride & down

    def flood(self, cells: int, within: int = -1, moves: int = -1) -> int:
        """Return the cells and all of `within` that they reach, in at most `moves` moves if that is given."""
        right, down, stride = self._right, self._down, self._stride
        while moves:
            sideways = (cells & right) << 1 | cells >> 1 & right
            grown = cells | (sideways | (cells & down) << stride | cells >> stride & down) & within
            if grown == cells:
                break
            cells = grown
            moves -= 1
        return cells

    def components(self, cells: int) -> Iterator[int]:
        """Split the cells into the parts that moves connect."""
        while cells:
            component = self.flood(cells & -cells, cells)
            yield component
            cells ^= component

    def dead_ends(self) -> int:
        """Return the cells from which there is exactly one move."""
        right, left, down, up = self._right, self._right << 1, self._down, self._down << self._stride
        return (right ^ left ^ down ^ up) & ~(right & left | down & up)

    def cut_cells(self, roots: int, within: int) -> Iterator[tuple[int, int]]:
        """Yield each cell of `within` that is the only way from `roots` to a part of it, with that part."""
        # Depth first: a branch hangs on its parent alone if it touches nothing else.
        region, unseen = within | roots, within & ~roots
        stack = [(roots, self.step(roots), unseen)]
        while stack:
            _, neighbours, unseen_before = stack[-1]
            if ahead := neighbours & unseen:
                cell = ahead & -ahead
                stack.append((cell, self.step(cell), unseen))
                unseen ^= cell
                continue
            stack.pop()
            branch = unseen_before ^ unseen
            if len(stack) > 1 and self.step(branch) & region & ~branch == stack[-1][0]:
                yield stack[-1][0], branch
