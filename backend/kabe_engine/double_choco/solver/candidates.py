"""The rooms that may still be in a solution, and the rule that thins them out.

A cell is *listed* once every room that could hold it is among the candidates, and *open* until
then. So a room that is not a candidate is made of open cells alone.

The rule: if every candidate that holds a listed cell c also holds d, the two share a room. Then d is
listed too, and the candidates that hold d without c are dropped.
"""

from collections.abc import Iterable

from kabe_engine.deadline import Deadline
from kabe_engine.double_choco.solver.layout import Room


class Contradiction(Exception):
    """A listed cell has no candidate left."""


class Candidates:
    def __init__(self, cells: Iterable[int]) -> None:
        self.rooms: dict[int, Room] = {}
        """By serial number."""
        self.holding: dict[int, set[int]] = {cell: set() for cell in cells}
        """For each cell, the serial numbers of the rooms that hold it."""
        self.open = set(self.holding)
        self._next_serial = 0
        self._changed: set[int] = set()

    def part(self, cells: Iterable[int]) -> "Candidates":
        """A copy for some cells that no room leads out of."""
        part = Candidates(())
        part.holding = {cell: set(self.holding[cell]) for cell in cells}
        part.rooms = {serial: self.rooms[serial] for serial in set().union(*part.holding.values())}
        part.open = self.open.intersection(part.holding)
        part._next_serial = self._next_serial
        return part

    def add(self, cell: int, rooms: list[Room]) -> None:
        """Make an open cell a listed one, given its rooms among the open cells."""
        holding = self.holding
        for serial, room in enumerate(rooms, self._next_serial):
            self.rooms[serial] = room
            for member in room:
                holding[member].add(serial)
        self._next_serial += len(rooms)
        self.open.remove(cell)
        self._changed.add(cell)

    def prune(self, deadline: Deadline) -> None:
        """Apply the rule until nothing changes. Raises Contradiction."""
        holding, rooms, changed, open_cells = self.holding, self.rooms, self._changed, self.open
        while changed:
            cell = changed.pop()
            if cell in open_cells:
                continue
            mine = holding[cell]
            if not mine:
                raise Contradiction
            for other in rooms[next(iter(mine))]:
                theirs = holding[other]
                if other != cell and mine <= theirs:
                    if len(theirs) > len(mine):
                        deadline.check()
                        self.drop(theirs - mine)
                    open_cells.discard(other)
                    changed.discard(other)

    def drop(self, serials: set[int]) -> None:
        touched = set().union(*map(self.rooms.pop, serials))
        for cell in touched:
            held = self.holding[cell]
            held -= held & serials
        self._changed |= touched
