"""A list of rooms as bit sets, both ways round: the cells of each room, and the rooms of each cell."""

from collections.abc import Collection, Iterable

from kabe_engine.core.bits import BitGrid
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.attempt import Marks
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_rules import CLEARED, UNDECIDED


class RoomSets:
    """`cells_of[index]` is the set of a room's cells, and `holding[cell]` is the set of a cell's rooms."""

    def __init__(
        self, tables: PuzzleTables, rooms: Iterable[Room], cells: Collection[int], deadline: Deadline
    ) -> None:
        self._cell_edges = tables.grid.cell_edges
        self.rooms = sorted(rooms, key=len, reverse=True)
        """A room is the bit of its index here, so the highest bit of a set is its smallest room."""
        cells = set(cells).union(*self.rooms)
        width = tables.grid.width
        columns = [cell % width for cell in cells]
        top, left = min(cells) // width, min(columns)
        self.grid = BitGrid(max(columns) - left + 1, max(cells) // width - top + 1)
        """The smallest rectangle round the cells, which keeps their sets short on a large board."""
        self.bit = {
            cell: 1 << (cell // width - top) * self.grid.stride + cell % width - left for cell in cells
        }
        self.cell_at = {bit.bit_length(): cell for cell, bit in self.bit.items()}
        """The cell of each bit, by the bit's `bit_length`."""
        self.gray = self.bits([cell for cell in cells if tables.gray[cell]])
        self.cells_of = []
        flags = {cell: bytearray(len(self.rooms) // 8 + 1) for cell in cells}
        for index, room in enumerate(self.rooms):
            if not index % 1024:
                deadline.check()
            self.cells_of.append(self.bits(room))
            byte, flag = index >> 3, 1 << (index & 7)
            for cell in room:
                flags[cell][byte] |= flag
        self.holding = {cell: int.from_bytes(row, "little") for cell, row in flags.items()}

    def bits(self, cells: Iterable[int]) -> int:
        return sum(map(self.bit.__getitem__, cells))

    def overlapping(self, index: int) -> int:
        """Return the rooms that share a cell with this one, itself included."""
        holding, rooms = self.holding, 0
        for cell in self.rooms[index]:
            rooms |= holding[cell]
        return rooms

    def contradicting(self, marks: Marks) -> int:
        """Return the rooms that hold only one side of a join, or both sides of a wall."""
        rooms = 0
        for cell, mine in self.holding.items():
            for edge, other in self._cell_edges[cell]:
                if marks[edge] != UNDECIDED:
                    both = mine & self.holding.get(other, 0)
                    rooms |= mine ^ both if marks[edge] == CLEARED else both
        return rooms
