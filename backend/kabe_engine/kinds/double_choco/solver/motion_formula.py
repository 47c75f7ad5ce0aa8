"""A formula that also allows rooms among the open cells, which it describes by pairings."""

from collections.abc import Iterable

from kabe_engine.kinds.double_choco.solver.attempt import Marks, WorkLimit
from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.open_halves import HalfSize, keep_sizes_apart, require_contact
from kabe_engine.kinds.double_choco.solver.open_rooms import OpenRooms
from kabe_engine.kinds.double_choco.solver.pairings import Pairing
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room

WORK_PER_REFINEMENT = 30


class MotionFormula:
    """An attempt that adds clauses against each faulty model, until one is a true tiling.

    It allows every room if it has every pairing and is not `direct`; see `require_contact`.
    """

    def __init__(self, formula: Formula, pairings: Iterable[Pairing], *, direct: bool) -> None:
        self._formula = formula
        rooms = OpenRooms(formula, pairings)
        halves = [HalfSize(formula, cell) for cell in formula.unlisted if formula.tables.numbers[cell]]
        self._checks = [rooms.check, *[half.check for half in halves]]
        """Given a model's true variables, each check yields clauses that it breaks and solutions keep."""
        require_contact(formula, direct=direct)
        keep_sizes_apart(formula, halves, rooms.options)

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room] | None:
        formula = self._formula
        formula.differ_from(unlike)
        while (true := formula.model(limit)) is not None:
            broken = [clause for check in self._checks for clause in check(true)]
            if not broken:
                return formula.rooms(true)
            for clause in broken:
                formula.sat.add(clause)
            limit.spend(WORK_PER_REFINEMENT)
        return None
