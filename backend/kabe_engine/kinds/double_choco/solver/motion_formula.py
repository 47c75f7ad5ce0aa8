"""A formula that also allows rooms among the open cells, which it describes by pairings.

Each number is the root of a room. Where pairings are few, `OpenRooms` describes all other rooms at once.
Otherwise the formula asks of the other cells only that they reach the other colour. That keeps it small, and
is often enough to show that there is no tiling. When a model leaves such cells, the one with the fewest
pairings becomes the root of one more room.
"""

from kabe_engine.kinds.double_choco.solver.attempt import Marks, WorkLimit
from kabe_engine.kinds.double_choco.solver.contact import require_contact
from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.open_rooms import OpenRooms
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room
from kabe_engine.kinds.double_choco.solver.rooted_room import RootedRoom
from kabe_engine.kinds.double_choco.solver.spaces import Spaces

WORK_PER_REFINEMENT = 30
DIRECT_DETOURS = 1


class MotionFormula:
    """An attempt that adds clauses against each faulty model, until one is a true tiling.

    It allows every room if the spaces come from every pairing, and it is not `direct`. If it is, halves may
    hardly wind, which loses solutions but finds the rest sooner.
    """

    def __init__(self, formula: Formula, spaces: Spaces, *, few: bool, direct: bool = False) -> None:
        self._formula = formula
        self._spaces = spaces
        self._detours = DIRECT_DETOURS if direct else None
        self._rooms: dict[int, RootedRoom] = {}
        self._members: dict[int, list[int]] = {cell: [] for cell in formula.unlisted}
        """For each open cell, its variable in each rooted room that may hold it."""
        self._open_rooms = OpenRooms(formula, spaces.pairings) if few else None
        require_contact(formula, direct=direct)
        numbers = formula.tables.numbers
        for cell in sorted(filter(numbers.__getitem__, formula.unlisted), key=numbers.__getitem__):
            self._add_room(cell)

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room] | None:
        formula = self._formula
        formula.differ_from(unlike)
        while (true := formula.model(limit)) is not None:
            broken = [clause for room in self._rooms.values() for clause in room.check(true)]
            broken += self._open_rooms.check(true) if self._open_rooms else ()
            if broken:
                for clause in broken:
                    formula.sat.add(clause)
            elif not self._open_rooms and (left := self._without_root(true)):
                self._add_room(min(left, key=self._spaces.pairing_count))
            else:
                return formula.rooms(true)
            limit.spend(WORK_PER_REFINEMENT)
        return None

    def _without_root(self, true: set[int]) -> list[int]:
        """List a model's unlisted cells that are in no rooted room."""
        return [
            cell
            for cell, is_unlisted in self._formula.unlisted.items()
            if is_unlisted in true and true.isdisjoint(self._members[cell])
        ]

    def _add_room(self, root: int) -> None:
        """Describe the root's room, for the case that it is no candidate and holds no earlier root."""
        add = self._formula.sat.add
        room = RootedRoom(self._formula, root, self._spaces.of(root, self._rooms), self._detours)
        self._rooms[root] = room
        for cell, member in room.member.items():
            for earlier in self._members[cell]:
                add([-member, -earlier])
            self._members[cell].append(member)
        add([-self._formula.unlisted[root], *self._members[root]])
