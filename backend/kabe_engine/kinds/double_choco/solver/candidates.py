"""The *candidates*, which are the rooms that may still be in a solution, and two deductions that drop some.

A cell is *listed* once every room that could hold it is a candidate, and *open* until then. So a possible
room that is not a candidate is made of open cells alone.
"""

from collections.abc import Callable, Iterable

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room

FEW_CANDIDATES = 40


class Contradiction(Exception):
    """The cells cannot be cut into rooms."""


class Candidates:
    """The candidates for some cells, kept both by serial number and by the cells that they hold."""

    def __init__(self, cells: Iterable[int]) -> None:
        self.rooms: dict[int, Room] = {}
        """The candidates, by serial number."""
        self.holding: dict[int, set[int]] = {cell: set() for cell in cells}
        """For each cell, the serial numbers of the rooms that hold it."""
        self.open = set(self.holding)
        self._next_serial = 0
        self._changed: set[int] = set()

    def part(self, cells: Iterable[int]) -> "Candidates":
        """Return a copy for some of the cells. No candidate may lead out of them."""
        part = Candidates(())
        part.holding = {cell: set(self.holding[cell]) for cell in cells}
        part.rooms = {serial: self.rooms[serial] for serial in sorted(set().union(*part.holding.values()))}
        part.open = self.open.intersection(part.holding)
        part._next_serial = self._next_serial
        return part

    def only(self, wanted: Callable[[Room], bool]) -> "Candidates":
        """Return a copy with only the wanted rooms. It is not pruned yet."""
        copy = Candidates(self.holding)
        copy._insert(list(filter(wanted, self.rooms.values())))
        copy.open = set(self.open)
        copy._changed = set(self.holding)
        return copy

    def within(self, cells: set[int]) -> "Candidates":
        """Return a copy for some cells, without the rooms that lead out of them. It is not pruned yet."""
        copy = self.part(sorted(cells))
        leaving = {serial for serial, room in copy.rooms.items() if not cells.issuperset(room)}
        copy._changed = set().union(*map(copy.rooms.pop, leaving)) & cells
        for cell in copy._changed:
            copy.holding[cell] -= leaving
        return copy

    def are_joined(self, cell: int, other: int) -> bool:
        """Tell whether the first cell is listed, and all its candidates hold the other."""
        return cell not in self.open and self.holding[cell] <= self.holding[other]

    def add(self, cell: int, rooms: list[Room]) -> None:
        """List an open cell, given all of its rooms that lie among the open cells."""
        self._insert(rooms)
        self.open.remove(cell)
        self._changed.add(cell)

    # Sharing: if every candidate that holds a listed cell c also holds d, the two share a room. Then d is
    # listed too, and the candidates that hold d without c are dropped.
    #
    #     w g w g      The first cell's only room is the first pair,
    #     c d          so the room of the two middle cells is dropped.
    def prune(self, deadline: Deadline) -> None:
        """Apply the sharing rule until nothing changes. Raises Contradiction."""
        holding, changed = self.holding, self._changed
        while changed:
            cell = changed.pop()
            if cell in self.open:
                continue
            mine = holding[cell]
            if not mine:
                raise Contradiction
            for other in self.rooms[next(iter(mine))]:
                theirs = holding[other]
                if other != cell and mine <= theirs:
                    if len(theirs) > len(mine):
                        deadline.check()
                        self._drop(theirs - mine)
                    self.open.discard(other)
                    changed.discard(other)  # it now has just the same rooms

    # Blocking: a room that does not hold c, but overlaps every candidate that does, would leave c with no
    # room, so it is dropped. This finds more than sharing and costs more, so it is applied only to cells
    # with few candidates.
    #
    #     c a      If c pairs with either a or b,
    #     b -      then no other room may hold both a and b.
    def drop_blockers(self, deadline: Deadline) -> None:
        """Apply the blocking rule once to each listed cell. Raises Contradiction."""
        holding = self.holding
        for cell, mine in holding.items():
            if cell in self.open or not 1 < len(mine) <= FEW_CANDIDATES:
                continue
            deadline.check()
            smallest, *others = sorted([self.rooms[serial] for serial in mine], key=len)
            blockers = set().union(*[holding[member] for member in smallest]) - mine
            for room in others:
                blockers = set().union(*[blockers & holding[member] for member in room])
                if not blockers:
                    break
            else:
                self._drop(blockers)
                self.prune(deadline)

    def _insert(self, rooms: list[Room]) -> None:
        holding = self.holding
        for serial, room in enumerate(rooms, self._next_serial):
            self.rooms[serial] = room
            for cell in room:
                holding[cell].add(serial)
        self._next_serial += len(rooms)

    def _drop(self, serials: set[int]) -> None:
        touched = set().union(*map(self.rooms.pop, serials))
        for cell in touched:
            held = self.holding[cell]
            held -= held & serials
        self._changed |= touched
