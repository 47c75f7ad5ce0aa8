"""Deciding one cell of a partial tiling, and making the deductions that follow."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kabe_engine.kinds.double_choco.solver.compiled.fitting import PairGraph, zeros
from kabe_engine.kinds.double_choco.solver.compiled.narrowing import BARRED, FREE, NEEDED, LiveSpace, Narrower
from kabe_engine.kinds.double_choco.solver.compiled.partial_tiling import (
    ANY_OWNER,
    NO_OWNER,
    PartialRoom,
    PartialTiling,
)

NEW_ROOM: Final = -1
NO_CELL: Final = -1
MOST_ROOMS_COUNTED: Final = 6
"""Every set of the largest so many rooms is checked for having enough cells."""


@final
class Settler:
    """Cells count from 0. Each method that returns a tiling returns None if it has met a contradiction."""

    def __init__(self, gray: list[int], neighbours: list[list[int]], graphs: list[PairGraph]) -> None:
        """`graphs` has every space, and `neighbours` has the cells that may share each cell's room."""
        self._cells: Final[i64] = len(gray)
        self._gray: Final = vec[i64](gray)
        self._neighbours: Final = vec[vec[i64]]([vec[i64](beside) for beside in neighbours])
        self.narrower: Final = Narrower(self._cells)
        self._spaces: Final[list[list[LiveSpace]]] = [[] for _ in gray]
        """For each cell, these are its spaces if it is a root."""
        for graph in graphs:
            pairs = vec[i64](range(len(graph.cells)))
            for pair in range(1 if graph.size else len(graph.cells)):
                space = LiveSpace(graph, pair, pairs, 0)
                self._spaces[graph.cells[pair]].append(space)
                if not graph.size:
                    self._spaces[graph.images[pair]].append(space)
        self._tiling = PartialTiling([], zeros(0))
        self._is_stale: Final = zeros(self._cells)
        """For each room, this says whether a cell was decided against some of its spaces."""
        self._queue: Final = zeros(self._cells)
        self._has_contact: Final = zeros(self._cells)
        self._takers: Final = zeros(self._cells)
        self._taker: Final = zeros(self._cells)

    def start(self, roots: list[int], numbers: list[int]) -> PartialTiling | None:
        """Make the tiling in which each of the roots has a room of its number."""
        rooms = [PartialRoom(root, numbers[root], self._spaces[root], self._cells) for root in roots]
        owners = vec[i64]([NO_OWNER if number else ANY_OWNER for number in numbers])
        self._tiling = PartialTiling(rooms, owners)
        for index in range(len(rooms)):
            self._narrow_first(index)
        return self._settled()

    def _narrow_first(self, index: i64) -> None:
        """Keep a room off the earlier roots, so that each tiling is met only once."""
        rooms, access = self._tiling.rooms, self.narrower.access
        for cell in range(self._cells):
            access[cell] = FREE
        for earlier in range(index):
            access[rooms[earlier].root] = BARRED
        room = rooms[index]
        access[room.root] = NEEDED
        rooms[index] = self._narrowed_room(room.root, room.size, room.spaces, 1)

    def after(self, tiling: PartialTiling, index: i64, cell: i64, gives: bool) -> PartialTiling | None:
        """Give the cell to a room, or bar it from that room. The index may be NEW_ROOM."""
        self._tiling = tiling.copy()
        for other in range(len(tiling.rooms)):
            self._is_stale[other] = 0
        if index == NEW_ROOM and gives:
            if not self._add_room(cell):
                return None
        elif index == NEW_ROOM:
            self._tiling.owners[cell] = NO_OWNER
        elif gives:
            self._give(index, cell)
        elif not self._narrow(index, cell):
            return None
        return self._settled()

    def _settled(self) -> PartialTiling | None:
        """Apply the deductions, the cheapest first, until none applies."""
        while True:
            while (index := self._smallest_stale_room()) >= 0:
                if not self._narrow(index, NO_CELL):
                    return None
            self._require_contact()
            self._count_takers()
            if self._give_to_only_takers():
                continue
            if not self._have_enough_cells(0) or not self._have_enough_cells(1):
                return None
            root = self._cell_without_taker()
            if root == NO_CELL:
                return self._tiling
            if self._tiling.owners[root] == NO_OWNER or not self._add_room(root):
                return None

    def _smallest_stale_room(self) -> i64:
        rooms = self._tiling.rooms
        best: i64 = -1
        for index in range(len(rooms)):
            if self._is_stale[index] and (best < 0 or rooms[index].count < rooms[best].count):
                best = index
        return best

    def _narrow(self, index: i64, barred: i64) -> bool:
        """Narrow a room's spaces, also barring one cell. Returns False if a used room has none left."""
        owners, access = self._tiling.owners, self.narrower.access
        needed: i64 = 0
        for cell in range(self._cells):
            owner = owners[cell]
            if owner == index:
                access[cell] = NEEDED
                needed += 1
            else:
                access[cell] = FREE if owner < 0 and cell != barred else BARRED
        room = self._tiling.rooms[index]
        room = self._tiling.rooms[index] = self._narrowed_room(room.root, room.size, room.spaces, needed)
        self._is_stale[index] = 0
        return not needed or self._give_needed_cells(index)

    def _add_room(self, root: i64) -> bool:
        """Start a room without a number. Returns False if it has no space."""
        owners, access = self._tiling.owners, self.narrower.access
        for cell in range(self._cells):
            access[cell] = FREE if owners[cell] == ANY_OWNER else BARRED
        access[root] = NEEDED
        index: i64 = len(self._tiling.rooms)
        self._tiling.rooms.append(self._narrowed_room(root, 0, self._spaces[root], 1))
        self._is_stale[index] = 0
        return self._give_needed_cells(index)

    def _narrowed_room(self, root: i64, size: i64, spaces: list[LiveSpace], needed: i64) -> PartialRoom:
        left = []
        for space in spaces:
            narrowed = self.narrower.narrowed(space, needed)
            if narrowed is not None:
                left.append(narrowed)
        self.narrower.work += self._cells >> 2
        return PartialRoom(root, size, left, self._cells)

    def _give_needed_cells(self, index: i64) -> bool:
        """Give a used room the cells that all its spaces need. Returns False if it has no space."""
        room, owners = self._tiling.rooms[index], self._tiling.owners
        if not room.count:
            return False
        for cell in range(self._cells):
            if room.needing[cell] == room.count and owners[cell] < 0:
                self._give(index, cell)
        return True

    def _give(self, index: i64, cell: i64) -> None:
        rooms = self._tiling.rooms
        was_used = self._tiling.is_used(index)
        self._tiling.owners[cell] = index
        for other in range(len(rooms)):
            room = rooms[other]
            if room.holding[cell] if other != index else room.needing[cell] < room.count:
                self._is_stale[other] = 1
        if not was_used and rooms[index].size:
            self._is_stale[index] = 1

    def _require_contact(self) -> None:
        """Keep rooms that have no root yet off the cells that they could not lead to the other colour."""
        owners, gray, queue, has_contact = self._tiling.owners, self._gray, self._queue, self._has_contact
        end: i64 = 0
        for cell in range(self._cells):
            has_contact[cell] = 0
            if owners[cell] == ANY_OWNER:
                for other in self._neighbours[cell]:
                    if owners[other] == ANY_OWNER and gray[other] != gray[cell]:
                        has_contact[cell] = 1
                        queue[end] = cell
                        end += 1
                        break
        while end:
            end -= 1
            for other in self._neighbours[queue[end]]:
                if owners[other] == ANY_OWNER and not has_contact[other]:
                    has_contact[other] = 1
                    queue[end] = other
                    end += 1
        for cell in range(self._cells):
            if owners[cell] == ANY_OWNER and not has_contact[cell]:
                owners[cell] = NO_OWNER

    def _count_takers(self) -> None:
        """Count the rooms that could take each cell, and note one of them."""
        takers, taker, rooms = self._takers, self._taker, self._tiling.rooms
        for cell in range(self._cells):
            takers[cell] = 0
        for index in range(len(rooms)):
            holding = rooms[index].holding
            for cell in range(self._cells):
                if holding[cell]:
                    takers[cell] += 1
                    taker[cell] = index
        self.narrower.work += self._cells

    def _give_to_only_takers(self) -> bool:
        """Give away each cell that only one room could take. Returns whether there is any."""
        tiling = self._tiling
        has_given = False
        tiling.choices = 0
        for cell in range(self._cells):
            owner = tiling.owners[cell]
            if owner == NO_OWNER and self._takers[cell] == 1:
                self._give(self._taker[cell], cell)
                has_given = True
            elif owner < 0:
                tiling.choices += self._takers[cell] + (1 if owner == ANY_OWNER else 0)
        return has_given

    def _cell_without_taker(self) -> i64:
        """Find an undecided cell that no room could take, with as few spaces of its own as possible."""
        owners, spaces = self._tiling.owners, self._spaces
        best: i64 = NO_CELL
        for cell in range(self._cells):
            if owners[cell] < 0 and not self._takers[cell]:
                if owners[cell] == NO_OWNER:
                    return cell
                if best == NO_CELL or len(spaces[cell]) < len(spaces[best]):
                    best = cell
        return best

    def _have_enough_cells(self, colour: i64) -> bool:
        """Tell whether each set of large rooms can hold as many cells of a colour as their numbers add to."""
        tiling, takers = self._tiling, zeros(self._cells)
        sizes = zeros(1 << MOST_ROOMS_COUNTED)
        sets: i64 = 1
        for index in range(len(tiling.rooms) - 1, -1, -1):
            room = tiling.rooms[index]
            if room.size and tiling.is_used(index) and sets < len(sizes):
                for cell in range(self._cells):
                    if room.holding[cell]:
                        takers[cell] += sets
                for others in range(sets):
                    sizes[sets + others] = sizes[others] + room.size
                sets *= 2
        only_for = zeros(sets)  # the cells that no counted room outside the set could take
        for cell in range(self._cells):
            if self._gray[cell] == colour:
                only_for[takers[cell]] += 1
        member: i64 = 1
        while member < sets:
            for each in range(sets):
                if each & member:
                    only_for[each] += only_for[each - member]
            member *= 2
        every = sets - 1
        return all(only_for[every] - only_for[every - each] >= sizes[each] for each in range(sets))
